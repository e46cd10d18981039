import { type Argument, array, input, list, output, text, textOut } from "./arguments.js";
import type { Bridge } from "./bridge.js";
import type * as T from "./chart-types.js";
import { defaulted, f64, flag, position, record, refuse, refuseOtherKeys, reserved, sized, tag, u32 } from "./codec.js";
import { Handle } from "./handle.js";
import { cell } from "./records.js";
import type { Cell } from "./types.js";

const routeStep = record({ cell, cost: f64, total: f64, turn: u32, stop: flag, _reserved: reserved(2) });
const turn = record({ end: cell, spent: f64, onward: f64, _reserved: reserved(2) });
const arrival = record({ cell, previous: cell, cost: f64, turn: u32, _reserved: reserved(3) });
const viewer = sized({ _reserved: reserved(1), range: defaulted, height: defaulted, targetHeight: defaulted });
const sightLine = sized({
  clear: flag,
  hindrance: f64,
  entersFrom: cell,
  orFrom: cell,
  range: u32,
  _reserved: reserved(1),
});
const crossing = record({ cell, other: cell, kind: tag("through", "along", "corner"), _reserved: reserved(1) });
const obstacle = record({ cell, other: cell, hindrance: f64, blocks: flag, _reserved: reserved(1) });

const TEXTS = ["units", "paces", "conditions", "warnings", "explanation"] as const;
const CHOICES = ["unit", "pace", "conditions", "allowance"];

const lines = (joined: string): string[] => (joined ? joined.split("\n") : []);

/** A wargame map with its terrain chart. Answers name hexes by their labels. */
export class HexMap {
  readonly #handle: Handle;

  /** @internal */
  constructor(bridge: Bridge, source: string, { chart, ...choice }: T.MapOptions) {
    this.#handle = new Handle(bridge, "map");
    this.#handle.setUp(() => {
      this.#handle.ask("set_map", text(source));
      this.setChart(chart ?? "");
      this.choose(choice);
    });
  }

  /** Frees the map now. Otherwise the garbage collector does. */
  dispose(): void {
    this.#handle.dispose();
  }

  #text(what: (typeof TEXTS)[number]): string[] {
    return lines(this.#handle.answer("chart_text", [TEXTS.indexOf(what)], textOut()));
  }

  #cells(name: string, hexes: readonly T.Hex[]): Argument {
    if (!Array.isArray(hexes)) refuse(name, hexes, "an array");
    const cells = hexes.map((hex) => this.cell(hex));
    return array(name, cell, cells);
  }

  #labels(cells: readonly Cell[]): string[] {
    return lines(this.#handle.answer("map_labels", [array("cells", cell, cells)], textOut()));
  }

  #pair(first: Cell, second: Cell): string[] {
    return [...new Set(this.#labels([first, second]))];
  }

  /** The column and row of a hex. */
  cell(hex: T.Hex): Cell {
    return typeof hex === "string" ? this.#handle.answer("map_cell", [text(hex)], output(cell)) : hex;
  }

  /** The label at a column and row. */
  label(at: Cell): string {
    return this.#labels([at])[0];
  }

  /** Changes the chart, with nothing chosen. Empty text means the default chart. */
  setChart(toml: string): void {
    this.#handle.ask("set_chart", text(toml));
  }

  /** The names that the chart offers. */
  choices(): { units: string[]; paces: string[]; conditions: string[] } {
    return { units: this.#text("units"), paces: this.#text("paces"), conditions: this.#text("conditions") };
  }

  /** Chooses the unit, pace, conditions or allowance for the questions that follow. */
  choose(choice: T.Choice): void {
    refuseOtherKeys("choice", choice, CHOICES);
    for (const [key, value] of Object.entries(choice)) {
      if (value !== undefined) this.#handle.ask("choose", text(key), text(String(value ?? "")));
    }
  }

  /** What was odd in the map's text, and each terrain that the chart has no cost for. Show these to your user. */
  warnings(): string[] {
    return this.#text("warnings");
  }

  /** Puts foes on the map, with zones of control round them except where a friend stands. */
  setForces(foes: readonly T.Hex[], friends: readonly T.Hex[] = []): void {
    this.#handle.ask("set_forces", this.#cells("foes", foes), this.#cells("friends", friends));
  }

  /** The best route through some waypoints. If there is none, its cost is `null`, and it gives the reason. */
  route(waypoints: readonly T.Hex[], prefer: "cheapest" | "soonest" = "cheapest"): T.Route {
    const [places, turns] = [list(routeStep), list(turn)];
    const choice = position(["cheapest", "soonest"], prefer, "prefer");
    this.#handle.ask("route", this.#cells("waypoints", waypoints), choice, places, turns);
    const words = this.#text("explanation");
    if (places.value.length === 0) return { cost: null, cells: [], reason: words[0] };
    const cells = this.#labels(places.value.map((place) => place.cell));
    const ends = this.#labels(turns.value.map(({ end }) => end));
    const steps = places.value.slice(1).map(({ cost, total, stop, turn }, index) => {
      return { to: cells[index + 1], cost, total, charges: words[index], stop, turn: turn || null };
    });
    const cost = places.value[steps.length].total;
    return { cost, cells, steps, turns: turns.value.map((one, index) => ({ ...one, end: ends[index] })) };
  }

  /** Every hex that can be reached from any source within some turns, which may be `Infinity`. The soonest come first. */
  reach(sources: readonly T.Hex[], turns = 1): T.Arrival[] {
    const isCount = turns === Infinity || (turns >>> 0 === turns && turns > 0);
    if (!isCount) refuse("turns", turns, "a whole number from 1, or Infinity");
    const found = list(arrival);
    this.#handle.ask("reach", this.#cells("sources", sources), turns >>> 0, found);
    const labels = this.#labels(found.value.flatMap((one) => [one.cell, one.previous]));
    return found.value.map(({ cost, turn }, index) => {
      return { cell: labels[2 * index], cost, turn, previous: turn ? labels[2 * index + 1] : null };
    });
  }

  /** Judges a line of sight. Swapping the two ends, with their heights, never changes the verdict. */
  sight(from: T.Hex, to: T.Hex, looking: T.Viewer = {}): T.SightLine {
    const [answer, between, obstacles] = [output(sightLine), list(crossing), list(obstacle)];
    const ends = [input("from", cell, this.cell(from)), input("to", cell, this.cell(to))];
    this.#handle.ask("sight", input("viewer", viewer, looking), ...ends, answer, between, obstacles);
    const [words, { clear, range, hindrance, entersFrom, orFrom }] = [this.#text("explanation"), answer.value];
    return {
      clear,
      range,
      hindrance,
      between: between.value.map((met) => ({ kind: met.kind, cells: this.#pair(met.cell, met.other) })),
      obstacles: obstacles.value.map((met, index) => {
        return {
          cells: this.#pair(met.cell, met.other),
          what: words[index],
          hindrance: met.hindrance,
          blocks: met.blocks,
        };
      }),
      entersFrom: range ? this.#pair(entersFrom, orFrom) : [],
    };
  }

  /** Every hex that a hex sees, itself included. */
  viewshed(from: T.Hex, looking: T.Viewer = {}): string[] {
    const seen = list(cell);
    this.#handle.ask("viewshed", input("viewer", viewer, looking), input("from", cell, this.cell(from)), seen);
    return this.#labels(seen.value);
  }
}
