// One board of the engine's, from its making to its freeing.

import type { Argument, Output } from "./arguments.js";
import type { Bridge } from "./bridge.js";
import { HexgisError } from "./error.js";

/** @internal */
export class Handle {
  readonly #bridge: Bridge;
  readonly #noun: string;
  #address: number;

  /** `noun` is what messages call its owner. */
  constructor(bridge: Bridge, noun: string) {
    this.#bridge = bridge;
    this.#noun = noun;
    this.#address = bridge.open(this);
  }

  /** Runs its owner's first calls, and frees it if they fail, since nobody else then can. */
  setUp(calls: () => void): void {
    try {
      calls();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  dispose(): void {
    if (this.#address) this.#bridge.close(this, this.#address);
    this.#address = 0;
  }

  ask(name: string, ...given: (Argument | number)[]): void {
    if (!this.#address) throw new HexgisError("bad pointer", `this ${this.#noun} has been disposed of; make another`);
    this.#bridge.ask(name, this.#address, ...given);
  }

  /** Asks a question whose last argument is its one answer. */
  answer<A>(name: string, given: (Argument | number)[], answer: Output<A>): A {
    this.ask(name, ...given, answer);
    return answer.value;
  }
}
