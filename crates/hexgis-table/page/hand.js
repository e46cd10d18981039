// What this page has in hand, and the readout that speaks of it.

import { Latest, request } from "./connection.js";
import { redraw, stage } from "./stage/stage.js";
import { onChange, table } from "./table.js";
import { element, find } from "./ui/dom.js";
import { reportFault } from "./ui/notices.js";

const isShared = find("#share-gestures", HTMLInputElement);
/** @type {object | null} */
let gesture = null;
let isSecret = false;
let hint = "";

/** @type {Latest<Sketch>} */
const gestures = new Latest((sketch, refusal) => {
  stage.gesture = sketch;
  if (sketch?.fault) reportFault(sketch.fault);
  say(sketch?.headline ?? refusal ?? "", sketch?.details);
  redraw();
});

/**
 * Holds a gesture, which the server draws for this page and the others.
 * @param {object | null} next
 * @param {boolean} secret whether to keep it from the others
 */
export function hold(next, secret = false) {
  if (!next && !gesture) return;
  [gesture, isSecret] = [next, secret];
  const show = { gesture, private: secret || (table.isMaster && !isShared.checked) };
  if (next) {
    gestures.send({ show });
  } else {
    gestures.clear();
    // It fails only with the connection, and then the server has let go already.
    request({ show }).catch(() => {});
  }
}

/**
 * Writes in the readout. With no headline it shows the tool's hint.
 * @param {string} headline
 * @param {string[]} details
 */
export function say(headline, details = []) {
  find("#headline", HTMLElement).textContent = headline;
  find("#details", HTMLElement).replaceChildren(...(headline ? details : [hint]).map((line) => element("li", line)));
}

/** @param {string} text */
export function setHint(text) {
  hint = text;
  say("");
}

/** @type {Latest<CellFacts>} */
const cells = new Latest((cell) => {
  stage.hovered = cell;
  const height = cell?.elevation ? `elevation ${cell.elevation}` : "";
  const facts = [cell?.words.name, ...(cell?.terrain ?? []), height, cell?.hidden ? "hidden from players" : ""];
  find("#cell", HTMLElement).hidden = !cell;
  find("#cell-label", HTMLElement).textContent = cell?.label ?? "";
  find("#cell-facts", HTMLElement).textContent = facts.filter(Boolean).join(" · ");
  find("#cell-note", HTMLElement).textContent = cell?.words.note ?? "";
  find("#cell-secret", HTMLElement).textContent = cell?.words.secret ?? "";
  redraw();
});

/** Shows what is in the cell at a point. @param {Point | null} at */
export function inspect(at) {
  if (at && !stage.substitute) cells.send({ ask: { type: "cell", at } });
  else cells.clear();
}

onChange("board", () => stage.hovered && inspect(stage.hovered.at));
onChange("state", () => hold(gesture, isSecret));
isShared.addEventListener("change", () => hold(gesture, isSecret));
