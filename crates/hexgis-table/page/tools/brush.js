// The two brushes: one for terrain, and one that hides and reveals. A stroke is one change, and one undo.

import { Latest } from "../connection.js";
import { say } from "../hand.js";
import { distance } from "../stage/camera.js";
import { redraw, stage } from "../stage/stage.js";
import { act, onChange, table } from "../table.js";
import { button, controlsOf, element, find, onClick } from "../ui/dom.js";
import { showFindings } from "../ui/findings.js";

const terrainForm = find("#brush-form", HTMLFormElement);
const terrain = controlsOf(terrainForm);
const veil = controlsOf(find("#fog-form", HTMLFormElement));

/** @type {Latest<Sketch>} */
const previews = new Latest((sketch, refusal) => {
  stage.wash = sketch;
  say(refusal ?? "");
  redraw();
});

/**
 * @param {string} hint
 * @param {() => {paint: unknown, on: string, radius: number}} settings
 * @returns {Tool}
 */
function painter(hint, settings) {
  /** @type {Point[]} */
  let points = [];
  /** @param {Point[]} line */
  const preview = (line) => previews.send({ ask: { type: "stroke", points: line, ...settings() } });
  return {
    hint,
    hover: (at) => preview([at]),
    grab(at) {
      points = [at];
      preview(points);
      return true;
    },
    drag(at) {
      if (distance(at, points.at(-1) ?? at) < 0.12) return;
      points.push([Number(at[0].toFixed(3)), Number(at[1].toFixed(3))]);
      preview(points);
    },
    async drop() {
      const stroke = points;
      await act({ type: "paint", points: stroke, ...settings() });
      if (points === stroke) previews.clear();
    },
    cancel: () => previews.clear(),
  };
}

/** @type {Tool} */
export const brush = {
  ...painter("Click or drag to paint. The right button, or two fingers, move the map.", () => {
    const [mode, name, secret] = [terrain.mode.value, terrain.terrain.value, terrain.secret.checked];
    const on = mode === "raise" || mode === "lower" ? "cells" : terrain.on.value;
    return {
      paint: mode === "terrain" ? { terrain: { name, secret } } : mode,
      on,
      radius: Number(terrain.radius.value),
    };
  }),
  enter: () => showFindings(true),
  leave: () => showFindings(false),
};

/** @type {Tool} */
export const fog = {
  ...painter("Drag over cells to reveal or hide them. Players are sent nothing of a hidden cell.", () => ({
    paint: veil.mode.value,
    on: "cells",
    radius: Number(veil.radius.value),
  })),
  enter() {
    if (!table.board?.fog) veil.mode.value = "hide";
  },
};

function showPalette() {
  const swatches = (table.board?.palette ?? []).map(({ name, colour, on }) => {
    const chip = Object.assign(element("i"), { className: on });
    chip.style.background = colour;
    const take = () => {
      [terrain.terrain.value, terrain.on.value, terrain.mode.value] = [name, on, "terrain"];
      markChosen();
    };
    return Object.assign(button(take, chip, element("span", name)), { value: name, title: name });
  });
  find("#palette", HTMLElement).replaceChildren(...swatches);
  markChosen();
}

function markChosen() {
  for (const swatch of find("#palette", HTMLElement).querySelectorAll("button")) {
    swatch.ariaPressed = String(terrain.mode.value === "terrain" && swatch.value === terrain.terrain.value);
  }
}

onChange("board", showPalette);
terrainForm.addEventListener("input", markChosen);
onClick("#hide-all", () => act({ type: "hide-all", hidden: true }));
onClick("#reveal-all", () => act({ type: "hide-all", hidden: false }));
