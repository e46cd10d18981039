// Playing on the demo encounter: tokens, the ruler, templates, sight and the camera.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { folder, launch, serve, sit, soon } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const demo = async (t, options) => sit(t, browser, (await serve(t)).master, options);
const inks = (seat, layer) => seat.page.evaluate((layer) => stage[layer]?.shapes.map(({ ink }) => ink), layer);
const view = (seat) => seat.page.evaluate(() => ({ x: camera.centre[0], scale: camera.scale }));

test("dragging a token shows its way, cost, range and attacks, and snaps it by its footprint", async (t) => {
  const master = await demo(t);
  await master.press([11.5, 9.5], [11.4, 12.7]);
  await master.shows("#readout", /^15 ft\n+15 ft left of Brenna’s speed of 30 ft\nProvokes Goblin 1 at 1109$/);
  await soon(() => inks(master, "wash"), ["far-range", "range", "threat"]);
  await master.page.keyboard.press("Space");
  await master.point([14.5, 13.5], 3);
  await master.shows("#readout", /^35 ft\n+5 ft over/);
  assert.ok((await inks(master, "gesture")).includes("too-far"));
  await master.release();
  await soon(async () => (await master.token("Brenna")).at, [14.5, 13.5]);

  await master.drag([16, 9], [13.3, 3.8]);
  await soon(async () => (await master.token("Ogre")).at, [13, 4]);
  await master.page.keyboard.press("Control+z");
  await soon(async () => (await master.token("Ogre")).at, [16, 9]);
  await master.page.getByRole("button", { name: "Redo" }).click();
  await soon(async () => (await master.token("Ogre")).at, [13, 4]);
});

test("a token has a size, side, speed, reach and elevation, and its name is only text", async (t) => {
  const master = await demo(t);
  const name = "<script>alert(1)</script>";
  await master.page.keyboard.press("a");
  for (const [field, value] of Object.entries({ name, across: 3, side: "◆ Green", speed: 60, reach: 15 })) {
    await master.set(field, value);
  }
  await master.click([3.3, 6.6]);
  await master.tool("Move");
  await master.page.locator("#roster").getByText(name, { exact: true }).click();
  await master.set("level", 20);
  await soon(async () => (await master.token(name)).level, 4);
  const { at, footprint, side, speed, reach } = await master.token(name);
  assert.deepEqual([at, footprint.length, side, speed, reach], [[3.5, 6.5], 3, 2, 12, 3]);

  await master.tool("Sight");
  await master.drag([3.5, 6.5], [8.5, 7.5]);
  await master.shows("#details", /^<script>alert\(1\)<\/script> to Odo: 20 ft/);
  assert.equal(await master.page.locator("script").count(), 1);
  await master.tool("Move");
  await master.click([3.5, 6.5]);
  await master.page.keyboard.press("Delete");
  await soon(() => master.token(name), undefined);
});

test("the ruler has waypoints, and follows the rules at once", async (t) => {
  const master = await demo(t);
  await master.tool("Ruler");
  for (const at of [
    [11.5, 4.5],
    [14.5, 7.5],
    [15.5, 6.5],
    [15.5, 6.5],
  ])
    await master.click(at);
  await master.point([12.5, 11.5]);
  await master.shows("#readout", /^20 ft\n+4 steps, 4 diagonal/);
  await master.rules("pf2e");
  await master.shows("#headline", "30 ft");
  await master.drag([4.5, 6.5], [8.5, 6.5]);
  await master.shows("#headline", "20 ft, costs 30 ft");
  await master.page.keyboard.press("Escape");
  await master.shows("#headline", "");
});

test("a 20 ft burst shows 52 cells under dnd5e and 44 under pf2e", async (t) => {
  const master = await demo(t);
  // This square's centre is in the true circle, but it is 25 ft away when diagonals alternate.
  const corner = [17.5, 10.5];
  const bare = await master.colour(corner);
  await master.tool("Template");
  await master.point([14.2, 8.9]);
  await master.shows("#readout", /^20 ft burst: 52 cells\n+Catches Brenna, Goblin 1, Goblin 2, Goblin 3, Ogre$/);
  assert.deepEqual(await inks(master, "gesture"), ["area", "true-shape"]);
  await master.click([14.2, 8.9]);
  await master.shows("#placed span", "20 ft burst: 52 cells");
  await soon(async () => (await master.colour(corner))[2] < bare[2] - 40, true);
  await master.rules("pf2e");
  await master.shows("#placed span", "20 ft burst: 44 cells");
  await soon(() => master.colour(corner), bare);
});

test("every shape follows the mouse, turns, and can be aimed, moved and removed", async (t) => {
  const master = await demo(t);
  await master.rules("pf2e");
  await master.tool("Template");
  await master.set("size", 15);
  const cells = { cone: 7, line: 3, cube: 9, cylinder: 24, ring: 12, emanation: 37 };
  for (const [shape, count] of Object.entries(cells)) {
    await master.set("shape", shape);
    await master.point(shape === "emanation" ? [14.5, 6.5] : [14.05, 6.55]);
    await master.shows("#headline", `15 ft ${shape}: ${count} cells`);
  }
  await master.set("shape", "cone");
  await master.point([14, 9]);
  await master.shows("#details", "Catches Ogre");
  for (let turn = 0; turn < 15; turn++) await master.page.keyboard.press("e");
  await master.shows("#details", "Catches Goblin 1");
  await master.drag([14, 9], [14, 5]);
  await master.shows("#placed small", "Catches Goblin 2");
  await master.page.getByRole("button", { name: "Clear" }).click();

  await master.set("shape", "circle");
  await master.set("caster", "Ilyas");
  await master.page.getByRole("button", { name: "Aim it" }).click();
  await master.shows("#placed small", /^Catches (Goblin \d, ){2,3}Ogre$/);
  await master.tool("Move");
  await master.drag(await master.page.evaluate(() => table.state.templates[0].sketch.at), [4, 13]);
  await master.shows("#details", "Catches nobody");
  await master.page.keyboard.press("Delete");
  await soon(() => master.page.evaluate(() => table.state.templates), []);
});

test("a room is walled on a blank map, and a long aim in it can be stopped", async (t) => {
  const home = folder(t, { "room.hexmap": "grid: square\nextent: 0101 to 9999\n" });
  const master = await sit(t, browser, (await serve(t, ["room.hexmap", "--rules", "pf2e"], home)).master);
  await master.tool("Terrain");
  await master.page.locator("#palette").getByRole("button", { name: "Wall" }).click();
  await master.drag([4, 4], [96, 4], [96, 96], [4, 96], [4, 4]);
  await master.tool("Token");
  await master.click([10.5, 10.5]);
  await master.set("side", "■ Red");
  // It is too high to catch, so every origin is tried.
  await master.set("level", 500);
  await master.click([50.5, 50.5]);
  await soon(
    async () => [(await master.token("Token"))?.players, (await master.token("Token 2"))?.players],
    [true, false],
  );
  await master.tool("Ruler");
  await master.drag([10.5, 10.5], [1.5, 10.5]);
  await master.shows("#details", /blocked/);
  await master.tool("Template");
  await master.set("size", 400);
  await master.set("range", 500);
  await master.page.getByRole("button", { name: "Aim it" }).click();
  await master.page.getByRole("button", { name: "Stop aiming" }).click();
  await master.shows("#notices", "Aiming was stopped");
  await master.shows("#aim", "Aim it");
});

test("sight gives the cover between two tokens and draws its lines", async (t) => {
  const master = await demo(t);
  await master.tool("Sight");
  await master.click([11.5, 9.5]);
  await master.point([12.5, 8.5]);
  await master.shows("#readout", /^No cover\n+Brenna to Goblin 1: 5 ft, within reach/);
  assert.deepEqual(await inks(master, "gesture"), Array(4).fill("clear"));
  await master.click([21.5, 12.5]);
  await master.shows("#readout", /^Total cover\n+Brenna to Wight: 50 ft\n4 of 4 lines blocked$/);
  assert.deepEqual(await inks(master, "gesture"), Array(4).fill("blocked"));
});

test("the mouse and the keys pan and zoom, and the page lists its shortcuts", async (t) => {
  const master = await demo(t);
  const first = await view(master);
  await master.drag([3.5, 3.5], [4.5, 3.5]);
  assert.ok(Math.abs((await view(master)).x - (first.x - 1)) < 0.05);
  await master.page.mouse.wheel(0, -120);
  await soon(async () => (await view(master)).scale > first.scale * 1.1, true);
  await master.page.keyboard.press("0");
  assert.deepEqual(await view(master), first);
  for (const key of ["+", "+", "ArrowRight"]) await master.page.keyboard.press(key);
  const moved = await view(master);
  assert.ok(Math.abs(moved.scale / first.scale - 2) < 1e-9 && moved.x > first.x);
  await master.page.keyboard.press("?");
  await master.shows("#help:visible", /Space\s+Add a waypoint/);
});

test("on a tablet, fingers drag tokens, pan and pinch", async (t) => {
  const tablet = { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true };
  const player = await sit(t, browser, (await serve(t)).players, tablet);
  const device = await player.page.context().newCDPSession(player.page);
  const touch = (type, ...points) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
  const stroke = async (from, to) => {
    await touch("touchStart", ...from);
    await touch("touchMove", ...to);
    await touch("touchEnd");
  };
  await stroke([await player.pixel([8.5, 9.5])], [await player.pixel([10.5, 8.5])]);
  await soon(async () => (await player.token("Ilyas")).at, [10.5, 8.5]);

  const first = await view(player);
  await stroke([{ x: 100, y: 250 }], [{ x: 200, y: 250 }]);
  await soon(async () => Math.round((first.x - (await view(player)).x) * first.scale), 100);
  await stroke(
    [
      { x: 300, y: 250 },
      { x: 400, y: 250 },
    ],
    [
      { x: 250, y: 250 },
      { x: 450, y: 250 },
    ],
  );
  await soon(async () => Math.round(((await view(player)).scale / first.scale) * 10), 20);

  const boxes = await player.page
    .locator("button:visible")
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect()));
  assert.ok(boxes.length > 10 && boxes.every(({ right, height }) => right <= 820 && height >= 36));
});
