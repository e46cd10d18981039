import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inWorld } from "./browser.mjs";

const version1 = JSON.parse(readFileSync(new URL("frozen/v1/world.json", import.meta.url), "utf8"));

/** How many cells a 20 ft circle highlights with each of the flags, the length of a diagonal ruler, and any warnings. */
async function reopened(host, _, { settings, flags }) {
  for (const [key, value] of Object.entries(settings)) game.settings.set("hexgis", key, value);
  host.addToken({ x: 1000, y: 1000 }, 2).id = "caster";
  const counts = [];
  for (const stored of [{}, ...Object.values(flags).map((hexgis) => ({ hexgis }))]) {
    const [type, data] =
      game.release.generation < 14
        ? ["MeasuredTemplate", { t: "circle", x: 1000, y: 1000, distance: 20 }]
        : ["Region", { highlightMode: "coverage", shapes: [{ type: "circle", x: 1000, y: 1000, radius: 400 }] }];
    await canvas.scene.createEmbeddedDocuments(type, [{ ...data, flags: stored }]);
    counts.push(Array.isArray(host.highlighted()) ? host.highlighted().length : null);
  }
  const ruler = canvas.scene.grid.measurePath([50, 350].map((at) => ({ x: at, y: at }))).distance;
  return { counts, ruler, targets: host.record.targets, warning: host.record.warnings[0] };
}

for (const generation of [13, 14]) {
  test(`v${generation}: all that version 1 stored still holds`, async () => {
    const found = await inWorld({ generation }, reopened, version1);
    assert.deepEqual([found.counts, found.ruler, found.targets], [[60, 52 - 32, 16], 30, []]);
  });
}

test("what a later version stored is named as such, and left to Foundry", async () => {
  const open = (changes) => inWorld({ generation: 13, warnings: 1 }, reopened, { ...version1, ...changes });
  const flags = await open({ flags: { ring: { version: 2 } } });
  assert.deepEqual(flags.counts, [60, null]);
  assert.match(flags.warning, /an area was placed by a later hexgis; update the module/);
  const settings = await open({ settings: { version: 2 } });
  assert.deepEqual(settings.counts, [null, null, null]);
  assert.match(settings.warning, /settings are from a later hexgis; update the module/);
});
