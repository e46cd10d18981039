import { bind, type Hexgis } from "./bind.js";
import { instantiate, type Source } from "./instantiate.js";

export * from "./bind.js";
export type { Source };

/**
 * Loads the engine. Everything after this is synchronous.
 *
 * @param source Where `hexgis.wasm` is, or its content. By default it is beside this file.
 */
export async function load(source?: Source): Promise<Hexgis> {
  return bind(await instantiate(source ?? new URL("hexgis.wasm", import.meta.url)));
}
