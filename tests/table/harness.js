// Starts real servers and real browsers, and drives the page as a person would.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../..");
export const HEXGIS = process.env.HEXGIS ?? join(ROOT, "target/debug/hexgis");
export const SHARED_DATA = process.env.SHARED_DATA ?? join(ROOT, "../shared/data");

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** A folder that is removed after the test `t`, with some files in it. */
export function folder(t, files = {}) {
  const path = mkdtempSync(join(tmpdir(), "hexgis-table-"));
  t.after(() => rmSync(path, { recursive: true, force: true, maxRetries: 3 }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(path, name), content);
  return path;
}

/** Runs `hexgis table` on loopback until the test `t` ends. All that it keeps is in `home`. */
export async function serve(t, args = [], home = folder(t), port = ["--port", "0"], [program, ...first] = [HEXGIS]) {
  const env = { ...process.env, XDG_DATA_HOME: home, HEXGIS_PLUGINS: join(home, "plugins") };
  const server = spawn(program, [...first, "table", "--no-open", "--json", ...port, ...args], { cwd: home, env });
  t.after(() => server.kill("SIGKILL"));
  server.stderr.pipe(process.stderr, { end: false });
  for await (const line of createInterface(server.stdout)) {
    const stop = (signal) => server.kill(signal) && once(server, "exit");
    return { ...JSON.parse(line), home, stop };
  }
  throw new Error("the server printed no address");
}

/** Opens a link. The test fails if the page throws, or asks for anything outside its own link. */
export async function sit(t, browser, link, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const seat = new Seat(await context.newPage());
  const faults = [];
  seat.page.on("pageerror", (error) => faults.push(error.stack));
  seat.page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
  seat.page.on("request", (request) => request.url().startsWith(link) || faults.push(`fetched ${request.url()}`));
  seat.page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => seat.heard.push(payload)));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await seat.page.goto(link);
  await seat.page.evaluate(async () => {
    const modules = ["table", "stage/camera", "stage/stage"].map((name) => import(`./page/${name}.js`));
    Object.assign(window, ...(await Promise.all(modules)).map(({ ...exports }) => ({ ...exports })));
  });
  await seat.drawn();
  return seat;
}

/** Waits until `read` gives a value equal to `expected`, or text that matches it. */
export async function soon(read, expected) {
  const check = (value) => (expected instanceof RegExp ? assert.match : assert.deepEqual)(value, expected);
  for (const deadline = Date.now() + 20_000; ; await new Promise((resolve) => setTimeout(resolve, 40))) {
    try {
      return check(await read());
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** One person's page. Points are on the grid's plane: the square in column 3, row 2 is centred on 3.5, 2.5. */
class Seat {
  /** Every message that the server has sent it. */
  heard = [];

  constructor(page) {
    this.page = page;
  }

  /** Waits until the map on the screen is the latest. */
  async drawn() {
    await this.page.waitForFunction(() => table.board?.version === table.state.board);
    await this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    await this.page.waitForSelector("#stage[aria-busy=false]", { timeout: 90_000 });
  }

  tool(name) {
    return this.page.locator("#tools").getByRole("button", { name }).click();
  }

  /** Sets the control of this name in the panel. */
  async set(name, value) {
    const control = this.page.locator(`aside [name=${name}]:visible`);
    const type = await control.first().evaluate((element) => element.type);
    if (type === "checkbox") return control.setChecked(value);
    if (type === "radio") return control.and(this.page.locator(`[value="${value}"]`)).check();
    if (type === "select-one") return control.selectOption({ label: value });
    await control.fill(String(value));
    await control.blur();
  }

  async rules(name) {
    await this.page.selectOption("#rules", name);
    await this.page.waitForFunction((name) => table.state.rules.name === name, name);
  }

  pixel(at) {
    return this.page.evaluate((at) => {
      const [[x, y], { left, top }] = [camera.toScreen(at), canvas.getBoundingClientRect()];
      return { x: x + left, y: y + top };
    }, at);
  }

  async point(at, steps = 1) {
    const { x, y } = await this.pixel(at);
    await this.page.mouse.move(x, y, { steps });
  }

  async click(at) {
    await this.press(at);
    await this.release();
  }

  /** Presses at the first point, and moves through the others without letting go. */
  async press(from, ...through) {
    await this.point(from);
    await this.page.mouse.down();
    for (const at of through) await this.point(at, 3);
  }

  release() {
    return this.page.mouse.up();
  }

  async drag(...points) {
    await this.press(...points);
    await this.release();
  }

  shows(selector, expected) {
    return soon(async () => (await this.page.locator(selector).allInnerTexts()).join("\n"), expected);
  }

  token(name) {
    return this.page.evaluate((name) => table.state.tokens.find(({ token }) => token.name === name)?.token, name);
  }

  /** The red, green and blue that the canvas shows at a point. */
  colour(at) {
    return this.page.evaluate((at) => {
      const [x, y] = camera.toScreen(at).map((pixel) => pixel * devicePixelRatio);
      return [...canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)];
    }, at);
  }

  /** The content of a download from the map's menu. */
  async download(name) {
    await this.page.getByRole("button", { name: "Map" }).first().click();
    const [download] = await Promise.all([
      this.page.waitForEvent("download", { timeout: 90_000 }),
      this.page.locator("#map-menu").getByRole("button", { name }).click(),
    ]);
    return Buffer.concat(await (await download.createReadStream()).toArray());
  }
}
