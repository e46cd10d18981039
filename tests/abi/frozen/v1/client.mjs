// A program that uses each entry point of the package. It throws if an answer has changed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { HexgisError, load } from "hexgis";
import { bind } from "hexgis/bind";
import { load as loadCharts } from "hexgis/charts";

const at = (x, y) => ({ x, y });
const wasm = readFileSync(createRequire(import.meta.url).resolve("hexgis/hexgis.wasm"));
const bound = bind((await WebAssembly.instantiate(wasm)).instance.exports);
const charts = await loadCharts();

for (const hexgis of [await load(), bound, charts]) {
  const board = hexgis.board({ rules: "pf2e", grid: { kind: "square", spacing: 70 } });
  assert.deepEqual([board.label(board.cellAt(at(100, 150))), board.cell("0102")], ["0102", at(1, 2)]);
  assert.equal(board.snap(at(130, 95), { points: ["corner"] }).x, 140);
  assert.throws(() => board.setRules("no such game"), HexgisError);

  board.setGround([{ cell: at(4, 3), cost: 2 }]);
  const { distance, cost, legs } = board.measure([at(35, 35), at(245, 245), { ...at(315, 245), speed: 35 }]);
  assert.deepEqual([distance, cost, legs[1].speedLeft, board.movementRange([at(35, 35)], 5).length], [25, 30, 5, 9]);

  board.setTokens([
    { id: "hero", ...at(35, 35) },
    { id: "orc", side: "foes", ...at(105, 35) },
  ]);
  const burst = { shape: "circle", size: 20, caster: "hero" };
  assert.deepEqual([board.area(burst).length, board.lay(burst).caught], [44, ["hero", "orc"]]);
  assert.deepEqual(board.aim(burst, { range: 30 })[0].foes, ["orc"]);
  assert.equal(board.provocations([at(35, 35), at(-105, 35)], { token: "hero" })[0].token, "orc");
  board.setWalls([{ from: at(70, -700), to: at(70, 700) }]);
  assert.equal(board.cover("hero", "orc").degree, "total");
  board.dispose();
}

const map = charts.map("0102 Woods\n0103 Clear\n", { allowance: 2 });
assert.deepEqual([map.route(["0101", "0103"]).cost, map.reach(["0101"]).length], [3, 2]);
assert.deepEqual([map.sight("0101", "0103").clear, map.viewshed("0101")], [false, ["0101", "0102"]]);
