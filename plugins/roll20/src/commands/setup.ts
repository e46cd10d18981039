// help, rules, set and calibrate.

import { button, html, type Markup } from "../chat.js";
import { engine, withBoard } from "../engine.js";
import { boardOptions, gridSettings, pageOf, ruledGrid } from "../page.js";
import type { Request } from "../request.js";
import { saved } from "../saved.js";
import { centreOf, isGameMaster } from "../tokens.js";

const CASTER = "@{selected|token_id}";
const TARGET = "@{target|token_id}";
const SHAPES = "?{Shape|circle|cone|line|cube|emanation} ?{Size|20}";

export function help(request: Request): Markup {
  const forAll = [
    button("Measure", `measure tokens=${CASTER},${TARGET}`),
    button("Area here", `area ?{Shape|circle|emanation} ?{Size|20} tokens=${CASTER}`),
    button("Area at a target", `area ${SHAPES} tokens=${CASTER},${TARGET}`),
    button("Aim", `aim ${SHAPES} range=?{Range|0}`),
    button("Clear", "clear"),
    button("Where", "where"),
    button("Snap", "snap"),
  ];
  const forGameMaster = [
    button("Rules", "rules"),
    button("Clear all", "clear all"),
    button("Snap every move", "snap auto ?{Snap every move|on|off}"),
    button("Calibrate", "calibrate ?{Upper left token's column.row|01.01} ?{The other token's column.row|11.11}"),
  ];
  const more = isGameMaster(request.player) ? html`<br>${forGameMaster}` : "";
  return html`<b>hexgis</b>, by the rules of ${saved().rules}. Select a token, then:<br>${forAll}${more}`;
}

export function rules(request: Request): Markup {
  request.options();
  const kept = saved();
  const games = engine().games();
  const game = request.words[0]?.toLowerCase();
  if (game !== undefined) {
    request.requireGameMaster();
    if (!games.includes(game)) throw new Error(`there is no game "${game}"; choose one of ${games.join(", ")}`);
    Object.assign(kept, { rules: game, settings: {} });
  }
  const title = withBoard({ rules: kept.rules }, (board) => String(board.setting("title")));
  const overrides = Object.entries(kept.settings).map(([key, value]) => html`<br>${key}: ${value}`);
  return html`<b>${title}</b>${overrides}<br>${games.map((name) => button(name, `rules ${name}`))}`;
}

export function set(request: Request): Markup {
  request.options();
  request.requireGameMaster();
  const [key, value] = request.words;
  if (value === undefined) throw new Error("give a setting and its value, as in: !hexgis set diagonals 1-2-1");
  const kept = saved();
  const settings = { ...kept.settings, [key]: value };
  // Tried first, so that a bad setting is never kept.
  withBoard({ rules: kept.rules, settings }, () => {});
  kept.settings = settings;
  return html`${key} is now ${value}. Choosing a game undoes this.`;
}

export function calibrate(request: Request): Markup {
  request.options();
  request.requireGameMaster();
  const { calibrations } = saved();
  if (request.words[0]?.toLowerCase() === "reset") {
    delete calibrations[pageOf(request.graphics(1, "select a token on the page")[0]).id];
    return html`This page's grid is Roll20's usual one again.`;
  }
  const advice =
    "put two tokens on the centres of cells far apart both across and down, select them, and give each one's " +
    "column.row, the left one first: !hexgis calibrate 01.01 11.11";
  const graphics = request.graphics(2, advice);
  if (graphics.length !== 2 || request.words.length !== 2) throw new Error(advice);
  const page = pageOf(graphics[0]);
  const centres = graphics.map(centreOf).sort((a, b) => a.x - b.x);
  return withBoard(boardOptions(page, "measuring"), (board) => {
    const known = centres.map((centre, index) => ({ centre, cell: board.cell(request.words[index]) }));
    board.setGrid({ ...ruledGrid(page), known });
    const { across, down } = board.layout();
    if (!(across.x > 0 && down.y > 0)) throw new Error(`those cells would mirror the grid; ${advice}`);
    calibrations[page.id] = { grid: gridSettings(page), known };
    return html`Calibrated: a cell's spacing is ${across.x} by ${down.y} px, until the page's grid is changed.`;
  });
}
