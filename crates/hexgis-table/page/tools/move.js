// Selecting, dragging and editing tokens, and dragging templates by their labels.

import { Latest } from "../connection.js";
import { hold, say } from "../hand.js";
import { camera, distance } from "../stage/camera.js";
import { canvas, redraw, stage } from "../stage/stage.js";
import { SIDES, tokenAt } from "../stage/tokens.js";
import { act, inGameUnits, isOwn, table, tokensByName, tokenWithId } from "../table.js";
import { button, element, find, onClick } from "../ui/dom.js";
import { notify, reportFault } from "../ui/notices.js";
import { fillTokenForm, readTokenForm, tokenForm } from "../ui/token-form.js";

/** How near to a template's label a press must be, in pixels. */
const HANDLE = 18;

/** `offset` leads from the pointer to the middle of the thing dragged. */
let dragged = /** @type {{via: Point[], to: Point, offset: Point} | null} */ (null);
let isInUse = false;

/** @type {Latest<Sketch>} */
const ranges = new Latest((sketch) => {
  stage.wash = sketch;
  if (sketch?.fault) reportFault(sketch.fault);
  redraw();
});

const selectedToken = () => tokenWithId(stage.selected);
const selectedTemplate = () => table.state.templates.find(({ id }) => id === stage.selected);

/** @type {Tool} */
export const move = {
  hint: "Drag a token to move it. Space, a right click or a second finger adds a waypoint.",

  enter() {
    isInUse = true;
    select(null);
  },

  leave() {
    isInUse = false;
    canvas.style.cursor = "";
  },

  hover(at) {
    const piece = templateAt(at)?.placed ?? tokenAt(at)?.token;
    canvas.style.cursor = piece && isOwn(piece) ? "pointer" : "";
  },

  grab(at) {
    const piece = templateAt(at) ?? tokenAt(at);
    if (!piece) return false;
    select(piece.id);
    const to = "token" in piece ? piece.token.at : piece.placed.template.origin;
    if (isOwn("token" in piece ? piece.token : piece.placed)) {
      dragged = { via: [], to, offset: [to[0] - at[0], to[1] - at[1]] };
    }
    return true;
  },

  drag(at) {
    if (!dragged) return;
    dragged.to = [at[0] + dragged.offset[0], at[1] + dragged.offset[1]];
    const placed = selectedTemplate()?.placed;
    if (placed) hold({ type: "template", draft: draftOf(placed.template, dragged.to) }, placed.hidden);
    else hold({ type: "move", token: stage.selected, via: dragged.via, to: dragged.to });
  },

  async drop(_, hasMoved) {
    const [journey, id, placed] = [dragged, stage.selected, selectedTemplate()?.placed];
    dragged = null;
    const piece = placed ?? selectedToken()?.token;
    if (hasMoved && piece && !isOwn(piece)) notify(new Error("Only the game master can move that"));
    if (!journey || !hasMoved) return;
    const { via, to } = journey;
    if (placed) await act({ type: "place-template", id, draft: draftOf(placed.template, to), hidden: placed.hidden });
    else await act({ type: "move-token", token: id, via, to });
    if (!dragged && isInUse) letGo();
  },

  tap: () => select(null),

  waypoint() {
    dragged?.via.push(dragged.to);
    showRange();
  },

  cancel() {
    if (dragged) letGo();
    else select(null);
  },

  refresh() {
    if (selectedToken() || selectedTemplate()) showSelection(false);
    else select(null);
  },

  remove() {
    if (selectedToken()) act({ type: "remove-token", id: stage.selected });
    if (selectedTemplate()) act({ type: "remove-templates", ids: [stage.selected] });
  },

  turn(degrees) {
    const [id, placed] = [stage.selected, selectedTemplate()?.placed];
    if (!placed) return;
    // Three times the usual step, which no game snaps back to where it started.
    const template = { ...placed.template, direction: placed.template.direction + degrees * 3 };
    act({ type: "place-template", id, draft: { template }, hidden: placed.hidden });
  },
};

/**
 * @param {Template} template
 * @param {Point} origin
 */
function draftOf(template, origin) {
  return { template: { ...template, origin } };
}

/** @param {Point} at */
function templateAt(at) {
  const isNear = (/** @type {{at: Point}} */ label) => distance(label.at, at) * camera.scale < HANDLE;
  return table.state.templates.findLast(({ sketch }) => sketch.labels.some(isNear));
}

function letGo() {
  dragged = null;
  hold(null);
  showSelection(false);
}

/** @param {number | null} id */
function select(id) {
  if (id !== stage.selected) ranges.clear();
  if (dragged) hold(null);
  dragged = null;
  stage.selected = id;
  showSelection(true);
}

/** @param {boolean} isAnother */
function showSelection(isAnother) {
  const [piece, sketch] = [selectedToken(), selectedTemplate()?.sketch];
  tokenForm.hidden = !piece;
  find("#roster-panel", HTMLElement).hidden = Boolean(piece);
  if (piece) fillTokenForm(piece.token, isAnother);
  else find("#roster", HTMLElement).replaceChildren(...tokensByName().map(rosterRow));
  if (!stage.gesture) say(sketch?.headline ?? "", sketch?.details);
  showRange();
  redraw();
}

function showRange() {
  const piece = selectedToken();
  if (piece && isOwn(piece.token)) ranges.send({ ask: { type: "range", token: piece.id, via: dragged?.via ?? [] } });
  else ranges.clear();
}

/** @param {TokenOnTable} piece */
function rosterRow({ id, token }) {
  const mark = element("i", SIDES[token.side].name[0]);
  Object.assign(mark.style, { background: SIDES[token.side].fill, color: SIDES[token.side].text });
  const speed = isOwn(token) ? `${inGameUnits(token.speed)} ${table.state.rules.costUnit}` : "";
  const show = () => {
    select(id);
    if (!camera.isNear(token.at, -40)) camera.centreOn(token.at);
    canvas.focus();
  };
  return element(
    "li",
    button(show, mark, element("span", token.name), element("small", token.hidden ? "hidden" : speed)),
  );
}

tokenForm.addEventListener("change", async () => {
  const piece = isInUse && selectedToken();
  if (!piece || !tokenForm.reportValidity()) return;
  const [id, token] = [piece.id, readTokenForm(piece.token)];
  const done = await act(
    table.isMaster ? { type: "set-token", id, token } : { type: "lift-token", id, level: token.level },
  );
  if (!done && isInUse) showSelection(true);
});
onClick("#remove-token", () => move.remove?.());
onClick("#close-token", () => select(null));
