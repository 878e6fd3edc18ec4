// The 3D view of a report: its tools, and what they do. Any button of the page with `data-at` and
// `data-items` shows that place in it.
import {
  Box3,
  BoxGeometry,
  CylinderGeometry,
  DoubleSide,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Plane,
  SphereGeometry,
  Vector2,
  Vector3,
} from "three";
import { addBuilding, addParts, boxOf, empty, LOOK_LOAD, merged, readParts } from "./scene.js";
import { Stage } from "./stage.js";
import { Way } from "./way.js";

/**
 * @typedef {object} Data
 * @property {number[]} origin
 * @property {number} left_out
 * @property {number[]} [load]
 * @property {boolean} [round]
 * @property {boolean} [proved]
 * @property {{poses: number[][], removed: number[], leafless: number[]}[]} [ways]
 * @property {[string, number][]} storeys
 * @property {[number, string, string, string][]} items
 */

const LIT = [
  { name: "Red", colour: 0xe8452f, opacity: 0.7 },
  { name: "Blue", colour: 0x2f7de8, opacity: 0.7 },
];
const PICKED = { colour: 0xffc21a, opacity: 0.7 };
const FADED = 0.07;
const ABOVE = new Vector3(-0.3, -0.85, 1.15);
const ASIDE = new Vector3(-0.6, -1, 0.65);
const NO_CUT = 1e9;
const METRES_A_SECOND = 1.5;

const TOOLS = `
<div class="caption" role="status"></div>
<div class="tools" id="player">
  <button class="main" id="play">Play</button>
  <label class="wide">Along the route <input id="along" type="range" max="1000" value="0"></label>
  <span id="metres"></span>
  <label>Route <select id="way"></select></label>
</div>
<div class="tools">
  <label>Storey <select id="storey"><option value="">Whole model</option></select></label>
  <label>Cut height <input id="cut" type="range" min="0.2" max="6" step="0.1" value="1.5"></label>
  <button id="reset">Reset view</button>
  <small id="view-help" class="wide">Drag or use the arrow keys to orbit, with Shift to pan; scroll,
    + or &minus; to zoom. Click, or press Enter, to name an element.</small>
</div>`;

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} type
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`The page lacks ${selector}`);
}

/** @param {string | undefined} text */
function numbers(text) {
  return text ? text.split(" ").map(Number) : [];
}

class View {
  /**
   * @param {Stage} stage
   * @param {Data} data
   * @param {import("./scene.js").Part[]} parts
   */
  constructor(stage, data, parts) {
    this.stage = stage;
    this.data = data;
    this.parts = parts;
    this.origin = new Vector3().fromArray(data.origin);
    this.names = new Map(data.items.map(([item, ...words]) => [item, words]));
    this.caption = find("#view .caption", HTMLElement);
    this.storey = find("#storey", HTMLSelectElement);
    this.height = find("#cut", HTMLInputElement);
    this.along = find("#along", HTMLInputElement);
    this.choice = find("#way", HTMLSelectElement);
    this.play = find("#play", HTMLButtonElement);

    this.cut = new Plane(new Vector3(0, 0, -1), NO_CUT);
    this.standing = parts;
    this.solid = new Group();
    this.lit = new Group();
    this.faded = new Group();
    this.picked = new Group();
    this.trail = new Group();
    this.load = this.makeLoad();
    this.way = new Way([], 0);
    /** @type {number | undefined} */
    this.playing = undefined;
    stage.scene.add(this.solid, this.lit, this.faded, this.picked, this.trail, this.load);

    for (const [index, [name]] of data.storeys.entries()) {
      this.storey.add(new Option(name, String(index)));
    }
    for (const index of (data.ways ?? []).keys()) {
      const own = data.proved ? "As planned" : "Up to the blocker";
      this.choice.add(new Option(index ? `Option ${index}` : own, String(index)));
    }
    if (this.choice.length < 2) this.choice.parentElement?.remove();
    if (!data.ways?.some((way) => way.poses.length > 1))
      find("#player", HTMLElement).style.display = "none";
    this.listen();
    this.chooseWay();
  }

  /** @param {number[]} point In the model's coordinates. */
  local(point) {
    return new Vector3().fromArray(point).sub(this.origin);
  }

  makeLoad() {
    const [length, width, height] = this.data.load ?? [0, 0, 0];
    const own = this.parts.filter((part) => part.look === LOOK_LOAD);
    const plain = this.data.round
      ? new CylinderGeometry(length / 2, length / 2, height, 48).rotateX(Math.PI / 2)
      : new BoxGeometry(length, width, height);
    const geometry = own.length ? merged(own) : plain.translate(0, 0, height / 2);
    const skin = new MeshLambertMaterial({ color: 0x3d8bf2, flatShading: true, side: DoubleSide });
    return new Group().add(
      new Mesh(geometry, skin),
      new LineSegments(new EdgesGeometry(geometry, 35), new LineBasicMaterial({ color: 0x0a3670 })),
    );
  }

  listen() {
    const { canvas } = this.stage;
    const pressed = new Vector2();
    canvas.addEventListener("pointerdown", (event) => pressed.set(event.offsetX, event.offsetY));
    canvas.addEventListener("click", ({ offsetX: x, offsetY: y }) => {
      if (pressed.distanceTo(new Vector2(x, y)) > 4) return;
      this.pick(new Vector2((2 * x) / canvas.clientWidth - 1, 1 - (2 * y) / canvas.clientHeight));
    });
    canvas.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.pick(new Vector2());
      if (key === "Escape") this.reset();
    });
    this.storey.addEventListener("change", () => {
      this.unlight();
      this.applyCut();
      this.frameStorey();
    });
    this.height.addEventListener("input", () => {
      this.unlight();
      this.applyCut();
    });
    this.choice.addEventListener("change", () => this.chooseWay());
    this.along.addEventListener("input", () => {
      this.pause();
      this.unlight();
      this.moveTo(this.along.valueAsNumber / 1000);
    });
    this.play.addEventListener("click", () => (this.playing ? this.pause() : this.start()));
    find("#reset", HTMLElement).addEventListener("click", () => this.reset());
    document.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.at) this.show(target);
    });
  }

  chooseWay() {
    const chosen = this.data.ways?.[Number(this.choice.value)];
    const [removed, leafless] = [new Set(chosen?.removed), new Set(chosen?.leafless)];
    this.standing = this.parts.filter(
      ({ item, isLeaf, look }) =>
        look !== LOOK_LOAD && !removed.has(item) && !(isLeaf && leafless.has(item)),
    );
    empty(this.solid);
    addBuilding(this.solid, this.standing, [this.cut]);
    this.way = new Way(chosen?.poses ?? [], (this.data.load?.[0] ?? 0) / 2);
    this.drawTrail();
    this.reset();
  }

  drawTrail() {
    empty(this.trail);
    const points = this.way.poses.map((pose) => this.local(pose));
    for (let i = 1; i < points.length; i++) {
      const step = points[i].clone().sub(points[i - 1]);
      const paint = new MeshBasicMaterial({ color: 0x1259b8, clippingPlanes: [this.cut] });
      const piece = new Mesh(new CylinderGeometry(0.04, 0.04, step.length() + 0.02, 6), paint);
      piece.position.copy(points[i - 1]).addScaledVector(step, 0.5).z += 0.04;
      piece.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), step.normalize());
      this.trail.add(piece);
    }
  }

  reset() {
    this.pause();
    this.unlight();
    this.load.visible = false;
    if (this.way.poses.length === 0) {
      this.storey.value = "";
      if (this.data.load) this.followFloor(this.origin.z);
      this.applyCut();
      this.frameStorey();
      return;
    }
    this.moveTo(0);
    const box = new Box3().setFromPoints(this.way.poses.map((pose) => this.local(pose)));
    box.expandByVector(new Vector3(3, 3, 0)).max.z += 1;
    this.stage.frame(box, ABOVE);
  }

  /** The height of the floor that the cut is measured from, or undefined for no cut. */
  cutFloor() {
    if (this.storey.value !== "") return this.data.storeys[Number(this.storey.value)][1];
    if (this.data.storeys.length > 0 || !this.load.visible) return undefined;
    return this.load.position.z + this.origin.z;
  }

  applyCut() {
    const floor = this.cutFloor();
    this.height.disabled = floor === undefined;
    this.cut.constant =
      floor === undefined ? NO_CUT : floor + this.height.valueAsNumber - this.origin.z;
    this.stage.redraw();
  }

  /** @param {number} z */
  followFloor(z) {
    const index = this.data.storeys.filter(([, elevation]) => elevation <= z + 0.6).length - 1;
    this.storey.value = this.data.storeys.length ? String(Math.max(index, 0)) : "";
  }

  // Floors count only where there is nothing else, as terrain may reach far beyond the building.
  frameStorey() {
    const top = this.cut.constant;
    const all = new Box3();
    const cut = new Box3();
    for (const part of this.standing) {
      const box = boxOf(part);
      all.union(box);
      if (part.look > 0 && (top === NO_CUT || (box.min.z < top && box.max.z > top))) cut.union(box);
    }
    const box = cut.isEmpty() ? all : cut;
    if (box.isEmpty()) box.expandByPoint(new Vector3());
    if (top !== NO_CUT) [box.min.z, box.max.z] = [top - this.height.valueAsNumber, top];
    this.stage.frame(box, top === NO_CUT ? ASIDE : ABOVE);
  }

  /** @param {number[]} pose */
  place(pose) {
    this.load.visible = true;
    this.load.position.copy(this.local(pose));
    this.load.rotation.z = pose[3];
    this.followFloor(pose[2]);
    this.applyCut();
  }

  /** @param {number} share */
  moveTo(share) {
    if (this.way.poses.length === 0) return;
    const { pose, metres } = this.way.at(share);
    const text = `${metres.toFixed(1)} of ${this.way.length.toFixed(1)} m`;
    this.along.valueAsNumber = 1000 * share;
    this.along.setAttribute("aria-valuetext", text);
    find("#metres", HTMLElement).textContent = text;
    this.place(pose);
  }

  start() {
    this.unlight();
    const first = (this.along.valueAsNumber % 1000) / 1000;
    const seconds = Math.min(Math.max(this.way.effort / METRES_A_SECOND, 3), 30);
    const began = performance.now();
    const step = () => {
      const share = Math.min(first + (performance.now() - began) / 1000 / seconds, 1);
      this.moveTo(share);
      this.playing = requestAnimationFrame(step);
      if (share === 1) this.pause();
    };
    this.play.textContent = "Pause";
    step();
  }

  pause() {
    if (this.playing) cancelAnimationFrame(this.playing);
    this.playing = undefined;
    this.play.textContent = "Play";
  }

  /** @param {number} item */
  describe(item) {
    const words = this.names.get(item);
    if (!words) return "an element that was left out to keep this file small";
    const [name, className, id] = words;
    return `${name || id}${className ? ` (${className} ${id})` : ""}`;
  }

  /** @param {Vector2} point */
  pick(point) {
    const groups = this.solid.visible ? [this.solid] : [this.lit, this.faded];
    const item = groups.map((g) => this.stage.itemAt(point, g)).find((i) => i !== undefined);
    empty(this.picked);
    const own = this.standing.filter((part) => part.item === item);
    addParts(this.picked, own, PICKED, this.solid.visible ? [this.cut] : []);
    this.caption.textContent = item === undefined ? "" : this.describe(item);
    this.stage.redraw();
  }

  unlight() {
    for (const group of [this.lit, this.faded, this.picked]) empty(group);
    document.querySelector("[data-at][aria-current]")?.removeAttribute("aria-current");
    this.solid.visible = true;
    this.caption.textContent = "";
    this.stage.redraw();
  }

  /**
   * Lights a button's items, and fades what is near them. The rest would only fog the view.
   * @param {HTMLElement} button
   */
  show(button) {
    if (this.choice.selectedIndex > 0) {
      this.choice.selectedIndex = 0;
      this.chooseWay();
    }
    this.pause();
    this.unlight();
    button.setAttribute("aria-current", "true");
    const items = [...new Set(numbers(button.dataset.items))];
    const at = this.local(numbers(button.dataset.at));
    const pose = numbers(button.dataset.pose);
    if (pose.length) this.place(pose);

    const around = new Box3(at.clone(), at.clone()).expandByVector(new Vector3(5, 5, 2));
    const near = this.standing.filter(
      (part) => !items.includes(part.item) && around.intersectsBox(boxOf(part)),
    );
    const ceiling = [new Plane(new Vector3(0, 0, -1), around.max.z)];
    addBuilding(this.faded, near, ceiling, FADED);
    this.solid.visible = false;
    const looks = items.map((_, i) => LIT[pose.length ? 0 : i]);
    items.forEach((item, i) => {
      const own = this.standing.filter((part) => part.item === item);
      addParts(this.lit, own, looks[i], []);
    });
    const paint = new MeshBasicMaterial({ color: 0x111111, depthTest: false, transparent: true });
    const dot = new Mesh(new SphereGeometry(0.04), paint);
    dot.position.copy(at);
    dot.renderOrder = 1;
    this.picked.add(dot);
    const lines = items.map((item, i) => `${looks[i].name}: ${this.describe(item)}`);
    this.caption.textContent = lines.join("\n");

    const box = new Box3(at.clone(), at.clone()).expandByScalar(1.1);
    if (pose.length) box.expandByObject(this.load);
    // From ahead of the load, so that it does not hide what it meets.
    const ahead = at.clone().sub(this.load.position);
    const bearing = Math.atan2(ahead.y, ahead.x) + 0.6;
    this.stage.frame(
      box,
      pose.length ? new Vector3(Math.cos(bearing), Math.sin(bearing), 1.2) : ASIDE,
    );
    find("#view", HTMLElement).scrollIntoView({ block: "nearest" });
    if (pose.length) this.stage.canvas.focus({ preventScroll: true });
  }
}

function main() {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
  if (!context) return; // the page already says what the view needs
  const root = find("#view", HTMLElement);
  root.innerHTML = TOOLS;
  root.prepend(canvas);
  canvas.tabIndex = 0;
  canvas.setAttribute("role", "application");
  canvas.setAttribute("aria-label", "3D view");
  canvas.setAttribute("aria-describedby", "view-help");

  /** @type {Data} */
  const data = JSON.parse(find("#scene", HTMLScriptElement).text);
  new View(new Stage(canvas, context), data, readParts(find("#geometry", HTMLScriptElement).text));
  if (data.left_out) {
    const note = root.appendChild(document.createElement("small"));
    note.textContent = `To keep this file small, the view holds the ${data.items.length} elements that matter most and leaves out ${data.left_out}.`;
  }
  document.body.classList.add("has-view");
}

main();
