// Usage: node web_ifc_peer.js REPEATS FILE
// Times web-ifc from a file to its triangles. Prints the best seconds, then the id and box of each
// element. Starting Node and compiling the WebAssembly are not timed.
import { readFileSync } from "node:fs";
import { IfcAPI, LogLevel } from "web-ifc";

const [repeats, path] = process.argv.slice(2);
const api = new IfcAPI();
await api.Init(undefined, true);
api.SetLogLevel(LogLevel.LOG_LEVEL_OFF);

// The triangles stay in web-ifc's own memory: copying them out is left out of its time.
function load(onMesh) {
  const model = api.OpenModel(readFileSync(path), { CIRCLE_SEGMENTS: 24 });
  api.StreamAllMeshes(model, (mesh) => onMesh(model, mesh));
  return model;
}

function printBox(model, mesh) {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < mesh.geometries.size(); i++) {
    const { geometryExpressID, flatTransformation: m } = mesh.geometries.get(i);
    const geometry = api.GetGeometry(model, geometryExpressID);
    const v = api.GetVertexArray(geometry.GetVertexData(), geometry.GetVertexDataSize());
    for (let at = 0; at < v.length; at += 6) {
      const row = (r) => m[r] * v[at] + m[r + 4] * v[at + 1] + m[r + 8] * v[at + 2] + m[r + 12];
      // web-ifc has Y up.
      [row(0), -row(2), row(1)].forEach((value, axis) => {
        low[axis] = Math.min(low[axis], value);
        high[axis] = Math.max(high[axis], value);
      });
    }
    geometry.delete();
  }
  if (low[0] <= high[0]) {
    console.log(api.GetLine(model, mesh.expressID).GlobalId.value, [...low, ...high].join(" "));
  }
}

let best = Infinity;
for (let i = 0; i < Number(repeats); i++) {
  const start = performance.now();
  const model = load(() => {});
  best = Math.min(best, (performance.now() - start) / 1000);
  api.CloseModel(model);
}
console.log(String(best));
api.CloseModel(load(printBox));
