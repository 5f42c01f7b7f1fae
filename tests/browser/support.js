// A plain static server on loopback, Chromium, and a visitor who uses the built site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const GLIDER = "bo$2bo$3o!";
export const R_PENTOMINO = "b2o$2o$bo!";
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
const SUB_PATH = "/school/year%207/";

/** Runs the desktop program, which `cargo test` has built, and returns its JSON. */
export function onDesktop(...args) {
  const program = process.env.GAMEOLIFE ?? join(ROOT, "target/debug/gameolife");
  return JSON.parse(execFileSync(program, [...args, "--json"], { encoding: "utf8" }));
}

export function fragmentOf(pattern, more = "") {
  return `#pattern=${encodeURIComponent(pattern)}${more}`;
}

/** Serves a copy of the site under a sub-path, with no header but the type of a page or a script. */
export async function serveSite() {
  const folder = mkdtempSync(join(tmpdir(), "gameolife-site-"));
  cpSync(join(ROOT, "target/packages/web"), folder, { recursive: true });
  const server = createServer(async (request, response) => {
    site.requests.push(request.url);
    if (site.isDown) return request.socket.destroy();
    const name = request.url.split("?")[0].replace(SUB_PATH, "") || "index.html";
    const body = await readFile(join(folder, name)).catch(() => undefined);
    const type = { ".html": "text/html", ".js": "text/javascript" }[extname(name)];
    response.writeHead(body ? 200 : 404, type && { "content-type": type }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const site = {
    folder,
    address: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    requests: [],
    isDown: false,
    close() {
      server.closeAllConnections();
      server.close();
      rmSync(folder, { recursive: true });
    },
  };
  return site;
}

export function launchChromium(more = []) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic", ...more] });
}

/** The site and a browser for one file of tests. A test fails if a page throws, or asks another host for anything. */
export function useBrowser(chromiumFlags = []) {
  const contexts = [];
  const lab = {
    faults: [],
    /** A browser profile with an empty storage. */
    async profile(options = {}) {
      const permissions = ["clipboard-read", "clipboard-write"];
      const context = await lab.browser.newContext({ viewport: { width: 1060, height: 700 }, permissions, ...options });
      context.on("weberror", (error) => lab.faults.push(error.error()));
      context.on("request", (request) => {
        if (!/^(blob:|data:|file:|http:\/\/(127\.0\.0\.1|localhost):)/.test(request.url())) lab.faults.push(request.url());
      });
      contexts.push(context);
      return context;
    },
    async visit(fragment = "", profile = undefined) {
      const visitor = new Visitor(await (profile ?? (await lab.profile())).newPage());
      await visitor.goTo(lab.site.address + fragment);
      return visitor;
    },
  };
  before(async () => Object.assign(lab, { site: await serveSite(), browser: await launchChromium(chromiumFlags) }));
  afterEach(async () => {
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    assert.deepEqual(lab.faults.splice(0), []);
  });
  after(async () => {
    await lab.browser.close();
    lab.site.close();
  });
  return lab;
}

export class Visitor {
  /** `frame` is where the app is, if that is not the page itself. */
  constructor(page, frame = page) {
    Object.assign(this, { page, frame });
  }

  async goTo(address) {
    await this.page.goto(address);
    await this.sees("Generation");
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.sees("Generation");
    await this.settle();
  }

  status() {
    return this.frame.locator("#status").textContent();
  }

  async figure(name) {
    return Number((await this.status()).match(`${name} ([\\d,]+)`)[1].replaceAll(",", ""));
  }

  /** Waits until the status bar has this text or pattern. */
  async sees(wanted, timeout = 30_000) {
    try {
      await this.frame.locator("#status").filter({ hasText: wanted }).waitFor({ state: "attached", timeout });
    } catch {
      assert.fail(`the status is "${await this.status()}", without ${wanted}`);
    }
  }

  /** Waits for some frames, since the canvas shows what an event did only in the frames after it. */
  settle(frames = 6) {
    return this.frame.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, frames);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** Types `text` into the field that has the keyboard, and presses Enter. */
  async enter(text) {
    await this.page.keyboard.insertText(text);
    await this.settle();
    await this.press("Enter");
  }

  /** Chooses a menu item by its name. */
  async command(name) {
    await this.press("Control+p");
    await this.enter(name);
  }

  /** Clicks `count` cells that are apart, in the row at `y` pixels. */
  async drawCells(count, y = 300) {
    const before = await this.figure("Population");
    for (let cell = 0; cell < count; cell++) {
      await this.page.mouse.click(200 + 40 * cell, y);
      await this.sees(`Population ${before + cell + 1} `);
    }
  }

  async paste(text) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.press("Control+v");
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Returns the path of the file that `act` downloads. */
  async downloads(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const path = `${await download.path()}-${download.suggestedFilename()}`;
    await download.saveAs(path);
    return path;
  }

  saveAs(name) {
    return this.downloads(async () => {
      await this.press("Control+Shift+s");
      await this.enter(name);
    });
  }

  async pick(file, open = () => this.press("Control+o")) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.settle().then(open)]);
    await chooser.setFiles(file);
  }

  /** Presses the control that is `tabs` further on in a dialog. */
  async pressControl(tabs) {
    await this.press(...Array(tabs).fill("Tab"), "Enter");
  }

  fillStorage() {
    return this.page.evaluate(() => {
      for (let size = 1 << 22, key = 0; size >= 1; key++) {
        try {
          localStorage.setItem(key, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
  }

  stored() {
    return this.frame.evaluate(() => ({ ...localStorage }));
  }
}
