// The whole engine, with wargame maps and terrain charts. It has a larger WebAssembly file of its own.

import { Bridge } from "./bridge.js";
import type { MapOptions } from "./chart-types.js";
import { engineOver, type Hexgis } from "./engine.js";
import { HexMap } from "./hex-map.js";
import { instantiate, type Source } from "./instantiate.js";

export * from "./bind.js";
export type * from "./chart-types.js";
export type { HexMap, Source };

/** One instance of the engine, with the capability `chart/1`. */
export interface HexgisWithCharts extends Hexgis {
  /** Reads a map in the native text. */
  map(text: string, options?: MapOptions): HexMap;
}

/**
 * Loads the engine. Everything after this is synchronous.
 *
 * @param source Where `hexgis-charts.wasm` is, or its content. By default it is beside this file.
 */
export async function load(source?: Source): Promise<HexgisWithCharts> {
  const exports = await instantiate(source ?? new URL("hexgis-charts.wasm", import.meta.url));
  const bridge = new Bridge(exports);
  return { ...engineOver(bridge), map: (text, options = {}) => new HexMap(bridge, text, options) };
}
