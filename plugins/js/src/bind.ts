// Everything but the loader. It uses only the language itself: no WebAssembly, TextDecoder or other host object.

import { Bridge, type Exports } from "./bridge.js";
import { engineOver, type Hexgis } from "./engine.js";

export type { Board } from "./board.js";
export { HexgisError, type Status } from "./error.js";
export type * from "./types.js";
export type { Exports, Hexgis };

/** The engine, over the exports of `hexgis.wasm` or of a translation of it into JavaScript. */
export function bind(exports: Exports): Hexgis {
  return engineOver(new Bridge(exports));
}
