// The form that describes a token: the one selected, or the next to be added.

import { SIDES } from "../stage/tokens.js";
import { inGameUnits, onChange, table } from "../table.js";
import { controlsOf, find, setOptions } from "./dom.js";

export const tokenForm = find("#token-form", HTMLFormElement);
const controls = controlsOf(tokenForm);
const FLAGS = /** @type {const} */ (["passive", "players", "hidden"]);
const LENGTHS = /** @type {const} */ (["speed", "reach", "level"]);

setOptions(
  find("#token-form [name=side]", HTMLSelectElement),
  SIDES.map(({ name }, index) => [String(index), name]),
);

onChange("state", () => {
  const { units } = table.state.rules;
  find("#token-unit", HTMLElement).hidden = units.length === 0;
  /** @type {[string, string][]} */
  const names = units.map(({ name }) => [name, name]);
  setOptions(find("#token-form [name=unit]", HTMLSelectElement), [["", "The chart’s usual"], ...names]);
});

// These run before the form's own listeners, which then see both controls changed.
controls.unit.addEventListener("change", () => {
  const allowance = table.state.rules.units.find(({ name }) => name === controls.unit.value)?.allowance;
  if (allowance) controls.speed.value = String(allowance);
});
controls.across.addEventListener("change", () => {
  if (controls.down.value === controls.across.dataset.was) controls.down.value = controls.across.value;
  controls.across.dataset.was = controls.across.value;
});

/**
 * @param {Token} token
 * @param {boolean} isAnother whether the form held another token. If not, the box being typed in is left alone.
 */
export function fillTokenForm(token, isAnother) {
  const { name, note, side, unit, footprint } = token;
  const lengths = Object.fromEntries(LENGTHS.map((key) => [key, inGameUnits(token[key])]));
  const values = { ...lengths, name, note, side, unit: unit ?? "", across: footprint.width, down: footprint.length };
  for (const [key, value] of Object.entries(values)) {
    if (isAnother || controls[key] !== document.activeElement) controls[key].value = String(value);
    controls[key].disabled = !table.isMaster && !(key === "level" && token.players);
  }
  for (const flag of FLAGS) controls[flag].checked = token[flag];
  controls.flipped.checked = footprint.flipped;
  controls.across.dataset.was = controls.across.value;
  find("#token-flipped", HTMLElement).hidden = table.board?.grid === "square";
}

/**
 * @param {Token} token what the form was filled from
 * @returns {Token}
 */
export function readTokenForm(token) {
  const { across, down, flipped, name, note, side, unit } = controls;
  const read = { ...token, name: name.value, note: note.value, side: Number(side.value) };
  read.footprint = { width: Number(across.value), length: Number(down.value), flipped: flipped.checked };
  if (table.state.rules.units.length > 0) read.unit = unit.value || null;
  for (const flag of FLAGS) read[flag] = controls[flag].checked;
  for (const key of LENGTHS) read[key] = Number(controls[key].value) / table.state.rules.scale;
  return read;
}
