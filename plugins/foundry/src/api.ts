// For macros: game.modules.get("hexgis").api. Positions are pixels, and lengths are in the scene's unit.

import type { Aim, Mover, Waypoint } from "../../js/src/index.js";
import { type AreaDocument, areaOf, ask, target } from "./areas.js";
import { offsetOf, openBoard, viewed } from "./boards.js";
import { type Area, documentFor } from "./templates.js";

/** A token, its document or its id. */
type Who = string | { id: string | null };

const idOf = (who: Who): string => (typeof who === "string" ? who : (who.id ?? ""));

function understood(given: Area | AreaDocument): Area {
  const area = "documentName" in given ? areaOf(given) : given;
  if (!area) throw new Error("hexgis has no rules for that shape, or it is on another scene");
  return area;
}

export const api = {
  /** The cells that an area covers as Foundry's offsets, their outline, and the ids of the tokens caught. */
  lay(given: Area | AreaDocument) {
    const area = understood(given);
    const { cells, outline, caught } = ask(area, true, (board) => board.lay(area));
    return { offsets: cells.map(offsetOf), outline, caught };
  },

  /** The best places for a caster's area, best first. Each one's `template` is ready for `place`. */
  aim(who: Who, area: Area, request: Aim = {}) {
    const caster = idOf(who);
    return ask({ caster }, true, (board) => board.aim({ ...area, caster }, request));
  },

  /** Puts an area on the scene: a measured template in version 13, and a region in version 14. */
  async place(area: Area): Promise<AreaDocument | undefined> {
    const [type, data] = documentFor(area);
    const created = await viewed().createEmbeddedDocuments(type as "Region", [data as RegionDocument.CreateData]);
    return created?.[0] as unknown as AreaDocument | undefined;
  },

  target,

  measure: (waypoints: Waypoint[], mover?: Mover<string>) => openBoard().measure(waypoints, mover),

  /** From nearest cell to nearest cell. */
  distance: (from: Who, to: Who) => ask({}, true, (board) => board.distance(idOf(from), idOf(to))),

  cover: (attacker: Who, defender: Who) => ask({}, true, (board) => board.cover(idOf(attacker), idOf(defender))),
};

export type Api = typeof api;
