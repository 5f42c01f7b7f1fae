// When the app cannot run, the page says so in plain HTML, and the stored boards are intact.

import assert from "node:assert/strict";
import { test } from "node:test";

import { onDesktop, useBrowser } from "./support.js";

const lab = useBrowser();

async function withStoredDrawing(profile = undefined) {
  const visitor = await lab.visit("", profile);
  await visitor.drawCells(3);
  await visitor.reload();
  return visitor;
}

function loseGraphics(page) {
  return page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
}

async function isTold(page, text) {
  await page.getByRole("alert").filter({ hasText: text }).waitFor();
}

test("without WebGL", async () => {
  const visitor = await withStoredDrawing();
  await visitor.page.addInitScript(() => {
    if (location.search) HTMLCanvasElement.prototype.getContext = () => null;
  });
  await visitor.page.goto(`${lab.site.address}?without`);
  await isTold(visitor.page, "needs WebGL");
  await visitor.goTo(lab.site.address);
  await visitor.sees("Population 3 ");
});

test("when the graphics are taken away, even the last stroke is kept", async () => {
  const visitor = await withStoredDrawing();
  await visitor.drawCells(1, 400);
  await loseGraphics(visitor.page);
  await isTold(visitor.page, "taken the graphics away");
  await visitor.page.getByRole("button", { name: "Reload" }).click();
  await visitor.sees("Population 4 ");
});

test("when the graphics go and the storage is full, the board is offered as a download", async () => {
  const visitor = await lab.visit();
  await visitor.fillStorage();
  await visitor.drawCells(2);
  await loseGraphics(visitor.page);
  await isTold(visitor.page, "could not be stored");
  const path = await visitor.downloads(() => visitor.page.getByRole("button", { name: "Download the board" }).click());
  assert.equal(onDesktop("run", path).population, 2);
});

test("after a crash for want of memory, even on plain http, where a browser has no locks", async () => {
  const profile = await lab.profile();
  await profile.addInitScript(() => delete Navigator.prototype.locks);
  const visitor = await withStoredDrawing(profile);
  // Taking all of the program's memory makes its next large allocation fail.
  await visitor.page.evaluate(async () => {
    const { memory } = await eval("wasm_bindgen")();
    memory.grow(65536 - memory.buffer.byteLength / 65536);
  });
  await visitor.press("Control+a", "Control+c");
  await isTold(visitor.page, "has crashed");
  assert.ok(lab.faults.splice(0).length > 0);
  await visitor.page.getByRole("button", { name: "Reload" }).click();
  await visitor.sees("Population 3 ");
});

test("when the program does not arrive", async () => {
  const page = await (await lab.profile()).newPage();
  await page.route("**/*.bin", (route) => route.fulfill({ status: 404 }));
  await page.goto(lab.site.address);
  await isTold(page, "could not be loaded");
});
