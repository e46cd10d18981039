// Calls into the engine: scratch memory, statuses and traps.

import { type Argument, output, textOut } from "./arguments.js";
import { u32 } from "./codec.js";
import { HexgisError, STATUSES } from "./error.js";

/** What `hexgis.wasm` exports: its memory, and the functions of `hexgis.h`. */
export interface Exports {
  readonly memory: { readonly buffer: ArrayBufferLike };
  readonly [name: string]: unknown;
}

const MAJOR = 1;
const OK = STATUSES.indexOf("ok");
const TOO_SMALL = STATUSES.indexOf("too small");
const MOST_SCRATCH_BYTES = 2 ** 30;

/** @internal */
export class Bridge {
  readonly version: string;
  readonly #exports: Exports;
  #scratch = { at: 0, size: 0 };
  #view: DataView | undefined;
  #fault: HexgisError | undefined;
  readonly #finaliser =
    typeof FinalizationRegistry === "function"
      ? new FinalizationRegistry<number>((handle) => this.#free(handle))
      : undefined;

  constructor(exports: Exports) {
    this.#exports = exports;
    const version = this.#invoke("version", []);
    this.version = `${version >>> 16}.${version & 0xffff}`;
    if (version >>> 16 !== MAJOR) {
      const cause = `this hexgis.wasm is version ${this.version}, but the package needs version ${MAJOR}`;
      throw new HexgisError("bad input", `${cause}; use the one that came with it`);
    }
  }

  /** Makes a board, which is freed when its owner is. */
  open(owner: object): number {
    const handle = output(u32);
    this.ask("board_new", null, handle);
    this.#finaliser?.register(owner, handle.value, owner);
    return handle.value;
  }

  close(owner: object, handle: number): void {
    this.#finaliser?.unregister(owner);
    this.#free(handle);
  }

  #free(handle: number): void {
    if (!this.#fault) this.#invoke("board_free", [handle]);
  }

  /** Calls a function that returns a status, on a board if one is given, and throws if it fails. */
  ask(name: string, board: number | null, ...given: (Argument | number)[]): void {
    const status = this.call(name, board === null ? given : [board, ...given]);
    if (status === OK) return;
    const message = textOut();
    if (board !== null) this.call("message", [board, message]);
    throw new HexgisError(STATUSES[status] ?? "bad input", message.value || `hexgis_${name} failed`);
  }

  /** Calls a function, and once more if a list was too small. */
  call(name: string, given: (Argument | number)[], mayGrow = true): number {
    const sizes = given.map((argument) => (typeof argument === "number" ? 0 : Math.ceil(argument.size() / 8) * 8));
    const start = this.#reserve(sizes.reduce((sum, size) => sum + size, 0));
    const passed: number[] = [];
    const each = (visit: (argument: Argument | number, view: DataView, at: number) => void) => {
      const view = this.#memory();
      for (let index = 0, at = start; index < given.length; at += sizes[index++]) visit(given[index], view, at);
    };
    each((it, view, at) => (typeof it === "number" ? passed.push(it) : it.place(view, at, passed)));
    const status = this.#invoke(name, passed);
    if (status === TOO_SMALL && mayGrow) {
      each((it, view, at) => typeof it === "number" || it.grow?.(view, at));
      return this.call(name, given, false);
    }
    if (status === OK) each((it, view, at) => typeof it === "number" || it.take?.(view, at));
    return status;
  }

  /** Any call may have grown the memory, which spoils the views of it. */
  #memory(): DataView {
    const { buffer } = this.#exports.memory;
    if (this.#view?.buffer !== buffer) this.#view = new DataView(buffer);
    return this.#view;
  }

  #reserve(needed: number): number {
    if (needed > this.#scratch.size) {
      const size = 2 ** Math.ceil(Math.log2(needed));
      const at = size > MOST_SCRATCH_BYTES ? 0 : this.#invoke("alloc", [size]) >>> 0;
      if (at === 0) throw new HexgisError("bad input", `there is no room for ${needed} bytes; ask for less at once`);
      this.#invoke("free", [this.#scratch.at, this.#scratch.size]);
      this.#scratch = { at, size };
    }
    return this.#scratch.at;
  }

  #invoke(name: string, passed: number[]): number {
    if (this.#fault) throw this.#fault;
    const exported = this.#exports[`hexgis_${name}`];
    if (typeof exported !== "function") {
      throw new HexgisError("bad input", `the module has no hexgis_${name}; use the hexgis.wasm of this package`);
    }
    try {
      return exported(...passed);
    } catch (trap) {
      // A trap leaves the engine's memory in no known state.
      this.#fault = new HexgisError("panic", `hexgis has stopped on a fault of its own (${trap}); load it again`);
      throw this.#fault;
    }
  }
}
