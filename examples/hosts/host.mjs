// Snaps, measures and lays a fireball from Node. After plugins/js/build.sh:
//   node examples/hosts/host.mjs
import { load } from "../../plugins/js/dist/index.js";

const hexgis = await load();
const board = hexgis.board({ rules: "pf2e", grid: { spacing: 70 } });
board.setTokens([
  { id: "goblin", x: 315, y: 105 },
  { id: "ogre", x: 525, y: 105 },
]);

const origin = board.snap({ x: 130, y: 95 }, { origin: "circle" });
console.log(`130,95 snaps to the corner ${origin.x},${origin.y}`);

const { cost } = board.measure([
  { x: 35, y: 35 },
  { x: 245, y: 245 },
]);
console.log(`three squares diagonally are ${cost} ${board.setting("unit")}`);

const { cells, caught } = board.lay({ shape: "circle", size: 20, origin });
console.log(`a 20 ft burst covers ${cells.length} squares and catches ${caught.length} of 2 tokens`);

try {
  board.setRules("pf2");
} catch (error) {
  console.log(`refused: ${error.message}`);
}
