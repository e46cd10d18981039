// Placing and aiming templates.

import { request } from "../connection.js";
import { hold, say } from "../hand.js";
import { camera } from "../stage/camera.js";
import { canvas, redraw, stage } from "../stage/stage.js";
import { act, inGameUnits, isOwn, table, tokensByName } from "../table.js";
import { button, controlsOf, element, find, onClick, setOptions } from "../ui/dom.js";

const form = find("#template-form", HTMLFormElement);
const controls = controlsOf(form);
const caster = find("#template-form [name=caster]", HTMLSelectElement);
const aimButton = find("#aim", HTMLButtonElement);
const STOP = "Stop aiming";
const AIMED = ["cone", "line", "cube"];

/** In cells, so that they keep their size under each game. No width means the shape's own. @type {Record<string, number>} */
const lengths = { size: 4, width: 0, level: 0, range: 24 };
let direction = 0;
let isAiming = false;
/** Where it is held, and the point that a drag turns it towards. */
let held = /** @type {{origin: Point, towards: Point | null} | null} */ (null);

/** @type {Tool} */
export const template = {
  hint: "Click to place it, or press and drag to point it. Q and E turn it.",
  enter: refresh,
  refresh,

  hover(origin) {
    held = { origin, towards: null };
    preview();
  },

  grab(origin) {
    template.hover?.(origin);
    return true;
  },

  drag(at) {
    if (held) held = AIMED.includes(controls.shape.value) ? { ...held, towards: at } : { origin: at, towards: null };
    preview();
  },

  async drop() {
    if (!held) return;
    const placing = act({ type: "place-template", id: null, draft: draft(), hidden: controls.secret.checked });
    letGo();
    announce(await placing);
  },

  turn(degrees) {
    direction += degrees;
    preview();
  },

  cancel() {
    letGo();
    stopAiming();
  },
};

function draft(origin = held?.origin) {
  const { size, width, level } = lengths;
  const shape = controls.shape.value;
  const own = { shape, size, level, direction, origin, width: (!controls.width.disabled && width) || null };
  return { template: own, towards: held?.towards };
}

function preview() {
  if (held && form.checkValidity()) hold({ type: "template", draft: draft() }, controls.secret.checked);
}

function letGo() {
  held = null;
  hold(null);
}

/** @param {Done | null} done */
function announce(done) {
  const sketch = table.state.templates.find(({ id }) => id === done?.id)?.sketch;
  if (sketch && !held) say(sketch.headline, sketch.details);
}

async function aim() {
  letGo();
  const aimed = { template: { ...draft([0, 0]).template, caster: Number(caster.value) } };
  const range = controls.range.disabled ? 0 : lengths.range;
  // Most aims take no time, and a double click should not stop one.
  const offer = setTimeout(() => aimButton.replaceChildren(STOP), 400);
  isAiming = true;
  const done = await act({ type: "aim-template", draft: aimed, range, hidden: controls.secret.checked });
  isAiming = false;
  clearTimeout(offer);
  aimButton.replaceChildren("Aim it");
  announce(done);
}

function stopAiming() {
  // It fails only with the connection, which stops the aim too.
  if (isAiming) request("cancel").catch(() => {});
}

function refresh() {
  for (const [name, cells] of Object.entries(lengths)) {
    if (controls[name] !== document.activeElement)
      controls[name].value = cells || name !== "width" ? `${inGameUnits(cells)}` : "";
  }
  controls.width.disabled = !["line", "cube", "ring"].includes(controls.shape.value);
  controls.range.disabled = ["cone", "line", "emanation"].includes(controls.shape.value);
  const casters = tokensByName().filter(({ token }) => isOwn(token));
  setOptions(
    caster,
    casters.map(({ id, token }) => [String(id), token.name]),
  );
  aimButton.disabled = casters.length === 0;
  find("#placed-panel", HTMLElement).hidden = table.state.templates.length === 0;
  find("#placed", HTMLElement).replaceChildren(...table.state.templates.map(row));
}

/** @param {TemplateOnTable} piece */
function row({ id, placed, sketch }) {
  const show = () => {
    stage.selected = id;
    if (sketch.at && !camera.isNear(sketch.at, -40)) camera.centreOn(sketch.at);
    redraw();
  };
  const words = [
    element("span", sketch.headline + (placed.hidden ? " (hidden)" : "")),
    element("small", ...sketch.details),
  ];
  const remove = button(() => act({ type: "remove-templates", ids: [id] }), "×");
  Object.assign(remove, { className: "close", ariaLabel: "Remove it", hidden: !isOwn(placed) });
  return element("li", button(show, ...words), remove);
}

form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name in lengths) {
    lengths[target.name] = Number(target.value) / table.state.rules.scale;
  }
  refresh();
  preview();
});
canvas.addEventListener("pointerleave", () => held && letGo());
onClick("#aim", () => (aimButton.textContent === STOP ? stopAiming() : isAiming || aim()));
onClick("#clear-templates", () => {
  const ids = table.state.templates.filter(({ placed }) => isOwn(placed)).map(({ id }) => id);
  return act({ type: "remove-templates", ids });
});
