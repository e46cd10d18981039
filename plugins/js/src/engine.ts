// What is asked of the engine itself, and not of a board.

import { text, textOut } from "./arguments.js";
import { Board } from "./board.js";
import type { Bridge } from "./bridge.js";
import type { BoardOptions, TokenId } from "./types.js";

/** One instance of the engine. */
export interface Hexgis {
  /** The version of the C ABI that it has, as `major.minor`. */
  readonly version: string;
  /** The names of the built-in games. */
  games(): string[];
  /** Whether it has a capability, such as `area/1`. */
  supports(capability: string): boolean;
  /** Makes a board. `Id` is the type of its tokens' ids. */
  board<Id extends TokenId = TokenId>(options?: BoardOptions): Board<Id>;
}

/** @internal */
export function engineOver(bridge: Bridge): Hexgis {
  return {
    version: bridge.version,
    games() {
      const names = textOut();
      bridge.ask("games", null, names);
      return names.value.split("\n");
    },
    supports: (capability) => bridge.call("supports", [text(capability)]) === 1,
    board: (options = {}) => new Board(bridge, options),
  };
}
