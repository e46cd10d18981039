// Adding tokens.

import { act, table } from "../table.js";
import { fillTokenForm, readTokenForm, tokenForm } from "../ui/token-form.js";

/** @type {Token} */
let next = {
  name: "Token",
  at: [0, 0],
  footprint: { width: 1, length: 1, flipped: false },
  side: 0,
  speed: 6,
  reach: 1,
  level: 0,
  unit: null,
  passive: false,
  players: true,
  hidden: false,
  note: "",
};
let isInUse = false;

/** @type {Tool} */
export const token = {
  hint: "Describe the token, then click where it stands. Each further click adds another.",

  enter() {
    isInUse = true;
    tokenForm.hidden = false;
    fillTokenForm(next, true);
  },

  leave() {
    isInUse = false;
  },

  refresh: () => fillTokenForm(next, false),

  tap(at) {
    if (tokenForm.reportValidity()) act({ type: "add-token", token: { ...next, at, name: unused(next.name) } });
  },
};

/** A second `Goblin` is `Goblin 2`. @param {string} name */
function unused(name) {
  const taken = new Set(table.state.tokens.map(({ token }) => token.name));
  const stem = name.replace(/ \d+$/, "");
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${stem} ${number}`;
  return free;
}

tokenForm.addEventListener("change", () => {
  if (!isInUse) return;
  const { side } = next;
  next = readTokenForm(next);
  if (next.side === side) return;
  // The first side is the players' until the game master says otherwise.
  next.players = next.side === 0;
  fillTokenForm(next, false);
});
