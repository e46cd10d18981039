// Answers the questions of questions.py through the JavaScript package.
import { readFileSync } from "node:fs";
import { HexgisError, load } from "../../plugins/js/dist/index.js";

const SHAPES = ["circle", "cone", "line", "cube", "ring", "cylinder", "emanation"];
const MOTIONS = ["walk", "careful", "forced", "teleport"];
const PASSAGES = ["open", "crowded", "stop", "blocked"];
const HANDS = ["right", "left"];

const hexgis = await load();
let board;
let words;

const word = () => words.shift();
const number = () => Number(word());
const optional = () => number() || undefined;
const choice = (...choices) => choices[number()];
const id = () => (words[0] === "0" ? void word() : `token ${word()}`);
const several = (item) => Array.from({ length: number() }, (_, index) => item(index));
const point = () => ({ x: number(), y: number() });
const footprint = () => ({ width: number(), length: number(), flipped: choice(false, true) });

const xy = ({ x, y }) => [x, y];
const numberOf = (id) => id?.replace("token ", "") ?? 0;
const tally = (it) => [it.distance, it.cost, it.euclidean, it.spaces, it.diagonals];

const template = () => ({
  ...{ shape: choice(...SHAPES), size: number(), origin: point(), direction: number(), level: number() },
  ...{ width: optional(), height: optional(), angle: optional(), slide: number(), footprint: footprint() },
  ...{ caster: id(), catchesCaster: choice(false, true), hand: choice(...HANDS) },
  walls: choice(undefined, "stop", "spread", "ignore"),
  coverage: words[0] === "usual" ? void word() : words[0] === "0.25" ? number() : word(),
});

function path() {
  const mover = { token: id(), carry: number(), facing: optional(), footprint: footprint() };
  const pace = () => ({ multiplier: number(), speed: optional(), motion: choice(...MOTIONS) });
  return [several(() => ({ ...point(), level: number(), ...pace() })), mover];
}

const kinds = {
  board() {
    const rules = word();
    const kind = choice(undefined, "square", "hex-flat", "hex-pointy", "none");
    const axes = { kind, coordinates: choice("axial", "even", "odd"), yUp: choice(false, true) };
    const size = { spacing: optional(), width: optional(), height: optional() };
    board = hexgis.board({ rules, grid: { ...axes, ...size, origin: point(), rotate: number() } });
  },
  set: () => board.setSettings({ [word()]: word() }),
  walls() {
    const blocks = () => choice("all", "movement", "effects", "nothing");
    board.setWalls(several(() => ({ from: point(), to: point(), cost: number(), blocks: blocks() })));
  },
  ground() {
    const kind = () => choice("cost", "impassable", "solid", "absent");
    board.setGround(several(() => ({ cell: point(), cost: number(), kind: kind() })));
  },
  tokens() {
    const body = () => ({ ...point(), footprint: footprint(), level: number(), height: optional() });
    const arms = () => ({ reach: optional(), side: word(), passive: choice(false, true) });
    board.setTokens(several((index) => ({ id: `token ${index + 1}`, ...body(), ...arms() })));
  },
  cell() {
    const at = point();
    const cell = board.cellAt(at);
    const covered = board.footprint(footprint(), at);
    return [xy(board.centre(cell)), xy(cell), board.label(cell), board.corners(cell).map(xy), covered.map(xy)];
  },
  snap() {
    const [at, token, bits, origin] = [point(), footprint(), number(), choice(...SHAPES)];
    const points = ["centre", "side", "corner-a", "corner-b"].filter((_, bit) => bits & (1 << bit));
    const to = choice({ points }, { token }, { origin });
    const rest = board.snap(at, { ...to, steps: number(), direction: number(), within: optional() });
    return [xy(rest), rest.direction, +rest.snapped];
  },
  measure() {
    const asked = path();
    const { legs, steps, ...total } = board.measure(...asked);
    return [
      [tally(total), total.carry, total.blocked ?? 0],
      legs.map((leg) => [tally(leg), leg.speedLeft ?? 0]),
      steps.map((it) => [xy(it), xy(it.cell), it.cost, it.level, PASSAGES.indexOf(it.passage), it.leg]),
      board.provocations(...asked).map(({ step, token }) => [step, numberOf(token)]),
    ];
  },
  range() {
    const [waypoints, mover] = path();
    return board.movementRange(waypoints, number(), mover).map((it) => [xy(it), xy(it.cell), it.cost, +it.crowded]);
  },
  best: () =>
    board
      .bestPath(...path())
      ?.map((it) => [xy(it), it.level, it.multiplier, it.speed ?? 0, MOTIONS.indexOf(it.motion)]),
  area() {
    const { cells, outline, shape, caught } = board.lay(template());
    const points = [...cells, ...outline.flat(), ...shape.flat()];
    return [cells.length, outline.length, shape.length, points.map(xy), caught.map(numberOf)];
  },
  aim: () =>
    board
      .aim(template(), { range: number(), friendWeight: number(), count: number() })
      .map(({ template: it, score, foes, friends }) => [
        [xy(it.origin), it.direction, it.slide, HANDS.indexOf(it.hand), score, foes.length],
        [...foes, ...friends].map(numberOf),
      ]),
  pair() {
    const pair = [id(), id()];
    const { degree, lines } = board.cover(...pair);
    return [
      [board.distance(...pair), +board.inReach(...pair)],
      ["none", "lesser", "standard", "greater", "total"].indexOf(degree),
      lines.map((line) => [xy(line.from), xy(line.to), +line.wall, numberOf(line.token)]),
      board.threatened(pair[0]).map(xy),
    ];
  },
};

for (const line of readFileSync(0, "utf8").trimEnd().split("\n")) {
  words = line.split(" ");
  try {
    console.log((kinds[word()]() ?? []).flat(Infinity).join(" "));
  } catch (error) {
    if (!(error instanceof HexgisError) || error.status === "panic") throw error;
    console.log("refused");
  }
}
