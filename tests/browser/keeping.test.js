// What a browser keeps: over a reload, between its tabs, with no room, and with no network.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { fragmentOf, GLIDER, onDesktop, ROOT, useBrowser } from "./support.js";

const lab = useBrowser();
const boardsIn = (stored, folder = "") => Object.keys(stored).filter((key) => new RegExp(`^gameolife/${folder}[^/]*\\.board$`).test(key));

test("tabs and settings survive a reload that comes at once", async () => {
  const visitor = await lab.visit();
  await visitor.drawCells(3);
  await visitor.press("Alt+t", "Shift+m");
  await visitor.drawCells(1);
  await visitor.reload();
  await visitor.sees("Population 1 ");
  await visitor.press("Alt+PageUp");
  await visitor.sees("Population 3 ");
  await visitor.press("Shift+m");
  await visitor.sees("Sound on");
});

test("a drawing that is replaced goes to My Boards", async () => {
  const visitor = await lab.visit();
  await visitor.drawCells(3);
  await visitor.press("Alt+r");
  await visitor.sees("kept in My Boards");
  await visitor.reload();
  await visitor.command("My Boards");
  await visitor.press("PageDown");
  await visitor.sees("Population 3 ");
});

test("two tabs of the browser each keep their own board", async () => {
  const profile = await lab.profile();
  const first = await lab.visit("", profile);
  await first.drawCells(3);
  await first.reload();
  const second = await lab.visit("", profile);
  await second.sees(/Population 0 .*Another tab of the browser/);
  await second.drawCells(5);
  await second.reload();
  await second.sees("Population 5 ");
  await first.page.bringToFront();
  await first.reload();
  await first.sees("Population 3 ");
  await first.drawCells(1, 400);
  for (const [visitor, population] of [[second, 5], [first, 4]]) {
    await visitor.reload();
    await visitor.sees(`Population ${population} `);
  }
  assert.equal(boardsIn(await first.stored()).length, 2);
});

test("a full storage is told of, what it holds stays, and leaving asks first", async () => {
  const visitor = await lab.visit();
  await visitor.drawCells(1);
  await visitor.reload();
  await visitor.fillStorage();
  await visitor.press("Control+g");
  await visitor.sees("Cannot autosave in this browser's storage: it is full");
  const asked = visitor.page.waitForEvent("dialog").then((dialog) => dialog.accept().then(() => dialog.type()));
  await visitor.reload();
  assert.equal(await asked, "beforeunload");
  await visitor.sees("Population 1 ");
});

test("copies of other patterns give way to a drawing when the storage is full", async () => {
  const visitor = await lab.visit(fragmentOf("x = 0, y = 0, rule = B3/S23:P200,200\n!"));
  await visitor.sees("Opened the link");
  await visitor.press("Control+g", "Alt+t", "Alt+PageUp", "Alt+w");
  await visitor.sees("Closed the tab");
  await visitor.reload();
  const [copy] = boardsIn(await visitor.stored());
  assert.ok(copy);
  await visitor.fillStorage();
  await visitor.page.mouse.move(100, 150);
  await visitor.page.mouse.down();
  await visitor.page.mouse.move(600, 550, { steps: 3 });
  await visitor.page.mouse.up();
  await visitor.sees("Drew");
  await visitor.settle();
  const drawn = await visitor.figure("Population");
  await visitor.reload();
  await visitor.sees(`Population ${drawn} `);
  assert.ok(!(copy in (await visitor.stored())));
});

test("My Patterns is kept in the storage, where Save Pattern writes too", async () => {
  const visitor = await lab.visit(fragmentOf(GLIDER));
  await visitor.sees("Population 5");
  await visitor.press("Control+d");
  await visitor.enter("Mine");
  await visitor.sees("Added mine.rle to My Patterns");
  await visitor.press("Alt+l");
  await visitor.page.mouse.click(900, 112);
  await visitor.settle();
  await visitor.page.mouse.click(850, 200);
  await visitor.settle(20);
  await visitor.press("PageDown");
  await visitor.sees("Opened mine.rle");
  await visitor.press("Space", "Control+Alt+s");
  await visitor.settle(20);
  await visitor.pressControl(3);
  await visitor.sees("Saved mine.rle");
  assert.match(atob((await visitor.stored())["gameolife/patterns/mine.rle"].slice(16)), /Gen=1/);
});

test("a forbidden storage is told of, and the app and its link still work", async () => {
  const profile = await lab.profile();
  await profile.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(self, name, { get });
  });
  const visitor = await lab.visit(fragmentOf(GLIDER), profile);
  await visitor.sees("the browser forbids this site to store anything");
  await visitor.reload();
  await visitor.sees("Population 5");
  assert.equal(onDesktop("run", await visitor.saveAs("glider.rle")).population, 5);
});

test("a damaged board is set aside, not lost", async () => {
  const visitor = await lab.visit();
  await visitor.drawCells(1);
  writeFileSync(join(lab.site.folder, "blank.html"), "<link rel=icon href=data:,>");
  await visitor.page.goto(`${lab.site.address}blank.html`);
  const [key] = boardsIn(await visitor.stored());
  await visitor.page.evaluate((key) => localStorage.setItem(key, "not a board!"), key);
  await visitor.goTo(lab.site.address);
  await visitor.sees("The last board is damaged; it is kept as");
  assert.ok(`${key}.set-aside-1` in (await visitor.stored()));
});

test("what the first release for browsers stored opens whole", async () => {
  const sample = JSON.parse(readFileSync(join(ROOT, "tests/stored/version-3/browser-storage.json")));
  const localStorage = Object.entries(sample).map(([name, value]) => ({ name, value }));
  const storageState = { cookies: [], origins: [{ origin: new URL(lab.site.address).origin, localStorage }] };
  const visitor = await lab.visit("", await lab.profile({ storageState }));
  await visitor.sees("Generation 4 | Population 5 ");
  await visitor.press("Shift+m");
  await visitor.sees("Sound on");
  await visitor.command("My Boards");
  await visitor.press("PageDown");
  await visitor.sees("Population 3 ");
});

test("after one visit it works offline, and a new version replaces the old", async () => {
  const visitor = await lab.visit();
  const keptPages = () => visitor.page.evaluate(async () => Promise.all((await caches.keys()).map(async (cacheName) => (await caches.match("index.html", { cacheName }))?.text())));
  await visitor.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  lab.site.isDown = true;
  await visitor.page.goto("about:blank");
  await visitor.goTo(`${lab.site.address}index.html${fragmentOf(GLIDER)}`);
  await visitor.sees("Population 5");

  lab.site.isDown = false;
  const edit = (name, old, text) => writeFileSync(join(lab.site.folder, name), readFileSync(join(lab.site.folder, name), "utf8").replace(old, text));
  edit("index.html", "<body>", '<body id="second">');
  edit("service-worker.js", 'VERSION = "', 'VERSION = "2');
  for (const isDown of [false, true]) {
    lab.site.isDown = isDown;
    await visitor.reload();
    assert.equal(await visitor.page.evaluate("document.body.id"), "second");
    await visitor.sees("Population 5");
    await visitor.page.evaluate(() => navigator.serviceWorker.ready.then((ready) => ready.update()).then(() => {}, () => {}));
    for (let tries = 0; !(await keptPages()).every((page) => page?.includes('id="second"')); tries++) {
      assert.ok(tries < 500, "the old version is still kept");
      await visitor.settle();
    }
  }
  lab.site.isDown = false;
});
