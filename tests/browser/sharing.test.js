// Links, saved pages and embedded boards.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";

import { fragmentOf, GLIDER, R_PENTOMINO, ROOT, useBrowser, Visitor } from "./support.js";

const lab = useBrowser();
/** How many presses of Tab lead to each button of File > Share. */
const BUTTONS = { file: 2, link: 3, iframe: 4, enlarge: 5, page: 6 };

async function share(visitor, button) {
  await visitor.command("Share");
  while ((await visitor.status()).includes("Making the link")) await visitor.settle();
  await visitor.settle(30);
  await visitor.pressControl(BUTTONS[button]);
}

test("a link opens beside the visitor's own board, once, and no server sees it", async () => {
  const visitor = await lab.visit();
  await visitor.drawCells(2);
  await visitor.page.goto("about:blank");
  await visitor.goTo(lab.site.address + fragmentOf("xq4_153", "&play"));
  await visitor.sees(/Generation [1-9]\d* \| Population 5/);
  await visitor.page.goto(lab.site.address + fragmentOf("3o!"));
  await visitor.sees("Population 3");
  await visitor.reload();
  for (const population of [2, 5, 3]) {
    await visitor.press("Alt+PageDown");
    await visitor.sees(`Population ${population} `);
  }
  assert.deepEqual(lab.site.requests.filter((path) => /pattern|xq4/.test(path)), []);
});

test("Share gives a link, and a QR code of that link, that play the same board elsewhere", async () => {
  const teacher = await lab.visit(`?token=private${fragmentOf(`#N Blinker\nx = 3, y = 1, rule = B36/S23:T30,20\n3o!`)}`);
  await teacher.sees("Population 3");
  await share(teacher, "link");
  const link = await teacher.clipboard();
  assert.ok(link.startsWith(`${lab.site.address}#board=`), link);
  await teacher.pressControl(BUTTONS.enlarge - BUTTONS.link);
  const picture = join(lab.site.folder, "code.png");
  await teacher.page.screenshot({ path: picture });
  assert.equal(execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", picture], { encoding: "utf8" }).trim(), link);
  const pupil = await lab.visit(new URL(link).hash);
  await pupil.sees(/Generation [1-9]\d* \| Population 3 \| 30 x 20 torus \| B36\/S23/);
  assert.equal(await pupil.page.title(), "Blinker - gameolife");
});

test("Share offers a file if no worker starts to make the link", async () => {
  const profile = await lab.profile();
  await profile.addInitScript(() => {
    globalThis.Worker = class extends Worker {
      constructor(script) {
        super(sessionStorage.workersStart ? script : "no-such-worker.js");
      }
    };
  });
  const visitor = await lab.visit("", profile);
  await visitor.drawCells(2);
  await visitor.command("Share");
  while ((await visitor.status()).includes("Making the link")) await visitor.settle();
  await visitor.settle(30);
  await visitor.page.evaluate(() => (sessionStorage.workersStart = true));
  const file = await visitor.downloads(async () => {
    await visitor.pressControl(BUTTONS.file);
    await visitor.enter("two.rle");
  });
  assert.match(readFileSync(file, "utf8"), /^o\d*bo!$/m);
});

test("the first release's link opens", async () => {
  const link = readFileSync(join(ROOT, "tests/stored/version-3/link.txt"), "utf8");
  await (await lab.visit(new URL(link).hash)).sees("Generation 4 | Population 5 | 30 x 20 torus");
});

test("a saved page opens from a disk with no network, and its name stays text", async () => {
  const name = `</script><img src=x onerror="self.hit=1">`;
  const teacher = await lab.visit(fragmentOf(`#N ${name}\n${R_PENTOMINO}`));
  await teacher.sees("Population 5");
  const path = await teacher.downloads(() => share(teacher, "page"));
  const pupil = new Visitor(await (await lab.profile({ offline: true })).newPage());
  await pupil.goTo(pathToFileURL(path).href);
  await pupil.sees(/Generation [1-9]/);
  await pupil.press("Control+e");
  await pupil.sees("Generation 1,103 | Population 116");
  for (const { page } of [teacher, pupil]) {
    assert.ok((await page.title()).startsWith("</script><img"));
    assert.deepEqual(await page.evaluate(() => [self.hit, document.images.length]), [undefined, 0]);
  }
  await share(pupil, "link");
  assert.ok((await pupil.clipboard()).startsWith(`${lab.site.address}#board=`));
});

test("a damaged or hostile link gives a message, and the board stays", async () => {
  const visitor = await lab.visit();
  await visitor.drawCells(1);
  const packed = (text) => `#board=${deflateSync(text).toString("base64url")}`;
  for (const [fragment, fault] of [
    ["#board=eJxLSg", "cut short"],
    ["#pattern=%E0%A4%A", "damaged"],
    [fragmentOf("x = 1, y = 1, rule = <b>bold</b>\no!"), "<b>bold</b>"],
    [packed(Buffer.alloc(100 << 20, "$")), "limit of 4 MiB"],
    [fragmentOf("x = 1, y = 1, rule = //256:T16384,16384\nA!"), "memory"],
  ]) {
    await visitor.page.goto(lab.site.address + fragment);
    await visitor.sees(new RegExp(`Population 1 .*Cannot open the link: .*${fault}`));
    await visitor.press("d");
  }
});

test("an embedded board has four controls, leaves the page its scrolling, stores nothing and rests out of sight", async () => {
  const teacher = await lab.visit(fragmentOf(GLIDER));
  await teacher.sees("Population 5");
  await share(teacher, "iframe");
  const line = await teacher.clipboard();
  writeFileSync(join(lab.site.folder, "lesson.html"), `<link rel=icon href=data:,><input autofocus>${line}<div style="height:5000px"></div>`);
  const profile = await lab.profile();
  const page = await profile.newPage();
  await page.goto(`${lab.site.address.replace("127.0.0.1", "localhost")}lesson.html`);
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  const board = new Visitor(page, frame);
  await board.sees(/Generation [1-9]\d* \| Population 5/);
  assert.equal(await page.evaluate("document.activeElement.tagName"), "INPUT");
  assert.deepEqual(await frame.locator("button:visible, a:visible").allTextContents(), ["Stop", "Step", "Rewind", "Open in the app"]);

  await page.mouse.click(300, 100);
  await page.mouse.wheel(0, 2000);
  await page.waitForFunction("scrollY > 1500");
  await page.waitForTimeout(500);
  // The status bar does not change out of sight in any case, so count the controller's turns.
  await frame.evaluate(() => {
    const program = eval("wasm_bindgen");
    const { take_turn } = program;
    self.turnCount = 0;
    program.take_turn = () => (self.turnCount++, take_turn());
  });
  await page.waitForTimeout(1500);
  assert.equal(await frame.evaluate("turnCount"), 0);
  await page.evaluate("scrollTo(0, 0)");
  await frame.waitForFunction(() => self.turnCount > 3);

  await frame.getByText("Rewind").click();
  await board.sees("Generation 0 ");
  await frame.getByText("Step").click();
  await board.sees("Generation 1 ");
  // Chromium gives another site's frame no storage at all, so look at the embedded board by itself.
  const alone = await lab.visit(new URL(frame.url()).hash, profile);
  await alone.sees(/Generation [4-9]\d /);
  await alone.reload();
  const kept = await alone.page.evaluate(async () => [localStorage.length, sessionStorage.length, await caches.keys(), await navigator.serviceWorker.getRegistrations()]);
  assert.deepEqual(kept, [0, 0, [], []]);
  await page.bringToFront();
  const [opened] = await Promise.all([profile.waitForEvent("page"), frame.getByText("Open in the app").click()]);
  await new Visitor(opened).sees(/Population 5 /);
  assert.equal(await opened.locator("#buttons").isVisible(), false);
});
