// The cells that areas highlight, and the tokens that they target.

import type { Board, Point } from "../../js/src/index.js";
import { offsetOf, openBoard, viewed, walledBoard } from "./boards.js";
import { attempt } from "./engine.js";
import { type Area, areaOfRegion, areaOfTemplate, type Region14, usesRegions } from "./templates.js";
import { creatureOf, creaturesInView } from "./tokens.js";
import { wrap } from "./wrap.js";

export type AreaDocument = MeasuredTemplateDocument | RegionDocument;

export function areaOf(document: AreaDocument): Area | undefined {
  if (document.parent !== viewed()) return undefined;
  return document.documentName === "Region" ? areaOfRegion(document as unknown as Region14) : areaOfTemplate(document);
}

/** The board for areas, with an area's caster on it and, if asked for, every token in view. */
function boardFor({ caster }: Pick<Area, "caster">, withTokens: boolean): Board<string> {
  const board = game.settings.get("hexgis", "walls") ? walledBoard() : openBoard();
  const others = withTokens ? creaturesInView().filter(({ id }) => id !== caster) : [];
  const token = caster === undefined ? undefined : viewed().tokens.get(caster);
  board.setTokens(token ? [creatureOf(token), ...others] : others);
  return board;
}

/** Runs a question that needs tokens, and takes them off again so that they never hinder a measured move. */
export function ask<T>(area: Pick<Area, "caster">, withTokens: boolean, question: (board: Board<string>) => T): T {
  const board = boardFor(area, withTokens);
  try {
    return question(board);
  } finally {
    board.setTokens([]);
  }
}

function offsets(document: AreaDocument): foundry.grid.BaseGrid.Offset2D[] | undefined {
  const area = viewed().grid.isGridless ? undefined : areaOf(document);
  return area && ask(area, false, (board) => board.area(area)).map(offsetOf);
}

/** Makes the tokens in an area this user's targets, and gives their ids. */
export function target(document: AreaDocument): string[] | undefined {
  const area = areaOf(document);
  if (!area) return undefined;
  const known = new Set(creaturesInView().map(({ id }) => id));
  const caught = ask(area, true, (board) => board.lay(area).caught).filter((id) => known.has(id));
  for (const token of viewed().tokens.filter(({ object }) => !!object)) {
    token.object?.setTarget(caught.includes(token.id ?? ""), { releaseOthers: false });
  }
  return caught;
}

export function wrapAreas(): void {
  type Placed = { document: AreaDocument };
  const retarget = (document: AreaDocument, user: string) => {
    const isArea = document.documentName !== "Region" || (document as unknown as Region14).highlightMode === "coverage";
    const wanted = game.settings.get("hexgis", "targeting") && user === game.user.id;
    if (isArea && wanted && canvas.scene) attempt(() => target(document));
  };
  if (usesRegions()) {
    wrap("CONFIG.Region.objectClass.prototype._getCoveredGridSpaceOffsets", "areas", (region: Placed) =>
      offsets(region.document),
    );
    Hooks.on("createRegion", (document, _options, user) => retarget(document, user));
    Hooks.on("updateRegion", (document, _change, _options, user) => retarget(document, user));
    return;
  }
  wrap<Placed, [], Point[]>(
    "CONFIG.MeasuredTemplate.objectClass.prototype._getGridHighlightPositions",
    "areas",
    (template) => offsets(template.document)?.map((offset) => viewed().grid.getTopLeftPoint(offset)),
  );
  Hooks.on("createMeasuredTemplate", (document, _options, user) => retarget(document, user));
  Hooks.on("updateMeasuredTemplate", (document, _change, _options, user) => retarget(document, user));
}

export function redrawAreas(): void {
  if (!canvas.ready) return;
  const layer = usesRegions() ? canvas.regions : canvas.templates;
  for (const placed of layer?.placeables ?? []) placed.renderFlags.set({ refresh: true });
}
