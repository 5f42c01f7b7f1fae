// `npm run bench`: the browser app in Chromium, beside native Golly and our own desktop program.
// It needs the site, Debian's `golly`, and GAMEOLIFE set to a release build.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";

import { fragmentOf, launchChromium, onDesktop, ROOT, serveSite, Visitor } from "../../tests/browser/support.js";

const site = await serveSite();
const browser = await launchChromium();

async function visit(fragment = "") {
  const page = await (await browser.newContext({ viewport: { width: 800, height: 600 } })).newPage();
  const visitor = new Visitor(page);
  await visitor.goTo(site.address + fragment);
  if (fragment) await visitor.sees("Opened the link");
  return visitor;
}

function secondsOf(work) {
  const began = performance.now();
  work();
  return (performance.now() - began) / 1000;
}

/** The seconds from Enter in Go to Generation until the status bar shows that generation. */
async function secondsToReach(visitor, generation) {
  await visitor.press("Control+j");
  await visitor.page.keyboard.insertText(generation);
  await visitor.settle();
  await visitor.page.evaluate((wanted) => {
    const status = document.getElementById("status");
    addEventListener("keydown", () => (self.began = performance.now()), true);
    self.reached = new Promise((resolve) => {
      new MutationObserver(() => status.textContent.replaceAll(",", "").startsWith(`Generation ${wanted} `) && resolve(performance.now() - self.began)).observe(status, { childList: true });
    });
  }, generation);
  await visitor.page.keyboard.press("Enter");
  return (await visitor.page.evaluate("reached")) / 1000;
}

async function hashLife() {
  const jobs = readFileSync(join(ROOT, "tests/cases/hashlife.tsv"), "utf8").trim().split("\n").slice(1);
  const rows = {};
  for (const [file, generations, population] of jobs.map((row) => row.split("\t"))) {
    const path = `/usr/share/golly/Patterns/${file}`;
    const golly = secondsOf(() => execFileSync("bgolly", ["-a", "HashLife", "-M", "2000", "-m", generations, "-i", generations, path]));
    const visitor = await visit();
    await visitor.pick(path);
    await visitor.sees("Opened");
    const ours = await secondsToReach(visitor, generations);
    if ((await visitor.figure("Population")) !== Number(population)) throw new Error(`${file}: ${await visitor.status()}`);
    await visitor.page.context().close();
    rows[basename(file)] = { "Golly s": golly, "browser s": ours, ratio: golly / ours };
  }
  show(rows);
  const logarithms = Object.values(rows).map(({ ratio }) => Math.log(ratio));
  console.log(`geometric mean: ${Math.exp(logarithms.reduce((sum, each) => sum + each) / jobs.length).toFixed(2)} times Golly's speed`);
}

async function withSoup(side) {
  const visitor = await visit(fragmentOf(`x = 0, y = 0, rule = B3/S23:P${side},${side}\n!`));
  await visitor.press("Control+g");
  await visitor.sees(/Population [1-9]/);
  return visitor;
}

async function denseSoup() {
  const GENERATIONS = "3000";
  const visitor = await withSoup(4096);
  const browser = await secondsToReach(visitor, GENERATIONS);
  await visitor.page.context().close();
  const native = (generations) => secondsOf(() => onDesktop("run", "--size", "4096x4096", "--random", "--threads", "1", "-n", generations));
  const oneThread = native(GENERATIONS) - native("0");
  show({ "4096 x 4096 soup": { "native s": oneThread, "browser s": browser, ratio: oneThread / browser } });
}

/** The longest task on the page's thread, and the longest wait for a frame, while `work` went on. */
async function longestFreeze(visitor, work) {
  await visitor.page.waitForTimeout(2000);
  await visitor.page.evaluate(() => {
    self.longest = { task: 0, frame: 0 };
    new PerformanceObserver((tasks) => (self.longest.task = Math.max(self.longest.task, ...tasks.getEntries().map((task) => task.duration)))).observe({ type: "longtask" });
    const onFrame = (last) => {
      const now = performance.now();
      self.longest.frame = Math.max(self.longest.frame, now - last);
      requestAnimationFrame(() => onFrame(now));
    };
    onFrame(performance.now());
  });
  await work();
  const { task, frame } = await visitor.page.evaluate("longest");
  await visitor.page.context().close();
  return { "longest task over 0.05 s": task / 1000, "longest wait for a frame": frame / 1000 };
}

async function freezes() {
  const rows = {};
  for (const side of [256, 1024, 4096]) {
    const visitor = await withSoup(side);
    rows[`census of a ${side} x ${side} soup`] = await longestFreeze(visitor, () => visitor.press("n").then(() => visitor.page.waitForTimeout(15_000)));
  }
  const searcher = await visit();
  await searcher.press("Control+p");
  rows["soup search"] = await longestFreeze(searcher, () => searcher.enter("Search Soups").then(() => searcher.page.waitForTimeout(20_000)));
  const recorder = await withSoup(256);
  await recorder.press("Control+p");
  rows["GIF of a 256 x 256 soup"] = await longestFreeze(recorder, async () => {
    await recorder.enter("Export Animation");
    await recorder.page.waitForTimeout(6000);
    await recorder.downloads(() => recorder.press("Enter", "Enter"));
  });
  show(rows);
}

function show(rows) {
  console.table(JSON.parse(JSON.stringify(rows, (_, value) => (typeof value === "number" ? Number(value.toFixed(3)) : value))));
}

const wanted = process.argv.slice(2);
for (const [name, table] of Object.entries({ hashlife: hashLife, soup: denseSoup, freezes })) {
  if (wanted.length === 0 || wanted.includes(name)) await table();
}
await browser.close();
site.close();
