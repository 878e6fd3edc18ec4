// The reports, used as a reader would use them.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch, visit, wideberth } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const BUILDING = fileURLToPath(new URL("../../examples/building.ifc", import.meta.url));
const MARKUP = "</script><img src=x onerror=alert(1)>&amp;管道";
const folder = mkdtempSync(join(tmpdir(), "wideberth-"));
const browser = await launch();

/**
 * Runs the command with --report, and gives the report's path.
 * @param {string} name
 * @param {string[]} words
 */
function report(name, ...words) {
  const path = join(folder, `${name}.html`);
  wideberth(...words, "--report", path);
  return path;
}

/**
 * Writes an OBJ file of boxes, each a name, a least corner and a size, and gives its path.
 * @param {string} name
 * @param {[string, number[], number[]][]} boxes
 */
function model(name, boxes) {
  const faces = ["1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6"];
  const lines = boxes.flatMap(([title, least, size]) => [
    `o ${title}`,
    ...[0, 1, 2, 3, 4, 5, 6, 7].map(
      (corner) => `v ${least.map((x, axis) => x + ((corner >> axis) & 1) * size[axis]).join(" ")}`,
    ),
    ...faces.map((face) => `f ${face.replace(/\d/g, (index) => String(Number(index) - 9))}`),
  ]);
  const path = join(folder, `${name}.obj`);
  writeFileSync(path, lines.join("\n"));
  return path;
}

/**
 * Three clashes, 30, 100 and 60 mm deep, with the first corner at this place.
 * @param {string} name
 * @param {number} x
 * @param {number} y
 */
function threeClashes(name, x, y) {
  return model(name, [
    ["wall", [x, y, 0], [8, 0.4, 3]],
    ["pipe", [x + 1, y - 0.47, 1], [0.5, 0.5, 0.5]],
    [MARKUP, [x + 3, y - 0.4, 1], [0.5, 0.5, 0.5]],
    ["duct", [x + 5, y - 0.44, 1], [0.5, 0.5, 0.5]],
  ]);
}

/** @param {Page} page */
function picture(page) {
  return page.locator("canvas").screenshot();
}

/**
 * @param {Page} page
 * @param {string} what
 * @param {() => Promise<unknown>} act
 */
async function assertRedraws(page, what, act) {
  const before = await picture(page);
  await act();
  assert.ok(!before.equals(await picture(page)), `${what} changed nothing in the view`);
}

/** @param {string} load */
function delivery(load) {
  const places = ["--from", "room:Loading bay", "--to", "room:Plant room"];
  return ["route", BUILDING, "--load", load, ...places];
}

/**
 * @param {Page} page
 * @param {number} column From 1.
 */
function cells(page, column) {
  return page.locator(`#clashes tbody td:nth-child(${column})`).allInnerTexts();
}

await test("a route is played, scrubbed, cut and orbited", async () => {
  await visit(browser, report("fits", ...delivery("2x0.8x1.9")), async (page) => {
    assert.equal(await page.locator("h1").innerText(), "The load fits");
    const along = page.getByLabel("Along the route");
    await page.getByRole("button", { name: "Play" }).click();
    await page.locator("#metres", { hasNotText: /^0\.0 of/ }).waitFor();
    await along.focus();
    await page.keyboard.press("End");
    assert.match(await page.locator("#metres").innerText(), /^(\d+\.\d) of \1 m$/);
    assert.equal(await page.locator("#play").innerText(), "Play");
    await assertRedraws(page, "scrubbing", () => page.keyboard.press("Home"));

    const canvas = page.locator("canvas");
    await assertRedraws(page, "an arrow key", () => canvas.press("ArrowLeft"));
    await assertRedraws(page, "dragging", () =>
      canvas.dragTo(canvas, { targetPosition: { x: 200, y: 200 } }),
    );
    assert.equal(await page.locator(".caption").innerText(), "");

    await page.getByLabel("Storey").selectOption("Whole model");
    await canvas.click();
    const outside = await page.locator(".caption").innerText();
    assert.match(outside, /\nIfc(Wall|Slab|Roof)/);
    await page.getByLabel("Storey").selectOption("Ground floor");
    await canvas.press("Enter");
    const inside = await page.locator(".caption").innerText();
    assert.match(inside, /\nIfc/);
    assert.notEqual(inside, outside);
  });
});

await test("a blocker is shown from the keyboard, and a removal opens a longer way", async () => {
  const path = report("blocked", ...delivery("2x0.8x2.1"), "--suggest-removals");
  await visit(browser, path, async (page) => {
    await page.keyboard.press("Tab");
    assert.equal(await page.locator(":focus").innerText(), "Show in 3D");
    await assertRedraws(page, "showing", () => page.keyboard.press("Enter"));
    assert.equal(await page.locator(".caption").innerText(), "Low duct");
    await page.keyboard.press("Escape");
    assert.equal(await page.locator(".caption").innerText(), "");

    const length = async () => Number((await page.locator("#metres").innerText()).split(" ")[2]);
    const toBlocker = await length();
    assert.match(await page.locator("#removals li").first().innerText(), /Low duct/);
    await page.locator("#way").selectOption("Option 1");
    assert.ok((await length()) > toBlocker);
  });
});

await test("a route needs no scripts, and prints on A4 without its tools", async () => {
  const path = report("print", ...delivery("2x0.8x2.1"));
  const use = async (/** @type {Page} */ page) => {
    assert.ok(await page.locator(".section").getByText("has 2.05 m").isVisible());
    await page.setViewportSize({ width: 688, height: 1000 }); // 182 mm
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator("button:visible").count(), 0);
    assert.equal((await page.locator("main").boundingBox())?.width, 688);
    const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
    assert.match(pdf, /MediaBox \[0 0 59[45][.\d]* 84[12]/);
  };
  await visit(browser, path, use, { javaScriptEnabled: false });
});

await test("a reach gives each room's verdict in words, and shows its blocker", async () => {
  const path = report("reach", "reach", BUILDING, "--load=2x0.8x2.1", "--from=room:Loading bay");
  await visit(browser, path, async (page) => {
    assert.match(await page.getByRole("row", { name: "Loading bay" }).innerText(), /fits/);
    const plant = page.getByRole("row", { name: /^0\.5 Plant room/ });
    assert.match(await plant.innerText(), /blocked.*Low duct/s);
    await plant.getByRole("button").click();
    assert.equal(await page.locator(".caption").innerText(), "Low duct");
  });
});

await test("clashes are sorted, filtered, reviewed and saved for the next run", async () => {
  const obj = threeClashes("three", 0, 0);
  const saved = join(folder, "saved.json");
  await visit(browser, report("three", "clash", obj, "--title", MARKUP), async (page) => {
    assert.equal(await page.title(), `Clash report: ${MARKUP}`);
    assert.equal(await page.locator("img").count(), 0);
    const depths = async () => (await cells(page, 2)).map((text) => Number.parseFloat(text));
    await page.getByRole("button", { name: "Size" }).click();
    assert.deepEqual(await depths(), [100, 60, 30]);
    await page.keyboard.press("Enter");
    assert.deepEqual(await depths(), [30, 60, 100]);
    await page.getByLabel("Search").fill("管道");
    assert.deepEqual(await depths(), [100]);

    await page.getByLabel(/^Status of/).selectOption("approved");
    const spare = await page.getByLabel(/^Status of/).evaluate((box) => {
      const given = box.getBoundingClientRect().width;
      box.style.width = "max-content";
      return given - box.getBoundingClientRect().width;
    });
    assert.ok(spare >= 0, "the longest status fits its box");
    await page.getByLabel(/^Comment on/).fill(MARKUP);
    await page.getByRole("button", { name: /^Show/ }).click();
    assert.ok((await page.locator(".caption").innerText()).includes(MARKUP));
    await page.getByLabel("Search").fill("");
    await page.locator("#clashes .tools").getByLabel("Status").selectOption("new");
    assert.deepEqual(await depths(), [30, 60]);

    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Save reviews" }).click();
    await (await download).saveAs(saved);
  });
  /** @type {{status: string, comment: string}[]} */
  const again = JSON.parse(wideberth("clash", obj, "--previous", saved, "--json")).clashes;
  assert.deepEqual(
    again.map(({ status, comment }) => [status, comment]),
    [
      ["approved", MARKUP],
      ["active", ""],
      ["active", ""],
    ],
  );
});

await test("the view is the same at map coordinates", async () => {
  /** @type {Buffer[]} */
  const pictures = [];
  for (const [x, y] of [
    [0, 0],
    [500000, 6000000],
  ]) {
    await visit(browser, report("far", "clash", threeClashes("far", x, y)), async (page) => {
      await page.getByLabel("Search").fill("duct");
      await page.getByRole("button", { name: /^Show/ }).click();
      pictures.push(await picture(page));
    });
  }
  assert.ok(pictures[0].equals(pictures[1]));
});

await test("ten thousand clashes are paged, sorted and grouped", async () => {
  /** @type {[string, number[], number[]][]} */
  const lattice = [];
  for (let i = 0; i < 100; i++) {
    lattice.push([`duct ${i}`, [i, -1, 0], [0.5, 102, 0.5]]);
    lattice.push([`pipe ${i}`, [-1, i, 0.4], [102, 0.5, 0.5]]);
  }
  const path = report("many", "clash", model("many", lattice), "--group", "element");
  await visit(browser, path, async (page) => {
    const count = page.locator("#clashes > p");
    assert.equal(await count.innerText(), "1 to 100 of 10000");
    await page.locator("th button", { hasText: "Element A" }).click();
    await page.getByText("Next", { exact: true }).click();
    assert.equal(await count.innerText(), "101 to 200 of 10000");
    assert.equal(await page.locator("#clashes tbody tr").count(), 100);
    const group = page.locator("[data-group]").first();
    const size = await group.locator("b").innerText();
    await group.click();
    assert.match(await count.innerText(), new RegExp(`of ${size}, filtered from 10000`));
  });
});

await browser.close();
rmSync(folder, { recursive: true });
