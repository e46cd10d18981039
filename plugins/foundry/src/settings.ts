import type { BoardOptions, Hexgis } from "../../js/src/index.js";

/** A version that changes what a setting means must store a higher number, so that this one stands aside. */
const VERSION = 1;
const AS_RULESET = "ruleset";

/** Filled in once the engine has loaded, which is before anyone can open the settings. */
const games: Record<string, string> = { dnd5e: "dnd5e" };

const DIAGONALS = {
  [AS_RULESET]: "As the game's rules say",
  "1-1-1": "1-1-1: every step is one square",
  "1-2-1": "1-2-1: every second diagonal is two (5-10-5)",
  "2-1-2": "2-1-2: the first diagonal is two",
  "1.5": "Each diagonal is 1.5",
  octile: "Each diagonal is 1.414",
  manhattan: "Each diagonal is 2",
  none: "No diagonal steps",
  euclidean: "The straight line",
};

const COVERAGES = {
  [AS_RULESET]: "As the game's rules say",
  half: "At least half of it is covered",
  any: "Any part of it is covered",
  centre: "Its centre is covered",
  counted: "It is in range, counted like movement",
  tokens: "The token method of 5e",
};

const SWITCHES = {
  areas: ["Highlight areas", "Templates and regions cover the cells that the game's rules say."],
  walls: ["Walls stop areas", "In version 14, this holds for a region that is restricted by walls."],
  snapping: ["Snap tokens", "A token of any size comes to rest on whole cells."],
  measuring: ["Measure moves", "Moves and rulers use the game's diagonals and difficult terrain."],
} as const;

export function registerSettings(onChange: () => void): void {
  const world = { scope: "world", config: true, onChange } as const;
  const text = (key: "rules" | "diagonals" | "coverage", name: string, choices: Record<string, string>) =>
    game.settings.register("hexgis", key, { ...world, name, type: String, choices, default: Object.keys(choices)[0] });
  game.settings.register("hexgis", "version", { ...world, config: false, type: Number, default: VERSION });
  text("rules", "Game", games);
  text("diagonals", "Diagonals", DIAGONALS);
  text("coverage", "A cell is in an area when", COVERAGES);
  game.settings.register("hexgis", "overrides", {
    ...world,
    name: "Other rules",
    hint: "Any settings of a hexgis ruleset, such as: difficult=add; cone-angle=60",
    type: String,
    default: "",
  });
  for (const key of ["areas", "walls", "snapping", "measuring"] as const) {
    const [name, hint] = SWITCHES[key];
    game.settings.register("hexgis", key, { ...world, name, hint, type: Boolean, default: true });
  }
  game.settings.register("hexgis", "targeting", {
    scope: "client",
    config: true,
    name: "Target the tokens caught",
    hint: "When you place or move an area, the tokens in it become your targets.",
    type: Boolean,
    default: true,
  });
}

export function listGames(engine: Hexgis): void {
  for (const rules of engine.games()) {
    const board = engine.board({ rules });
    games[rules] = String(board.setting("title"));
    board.dispose();
  }
}

export function chosenRules(): Pick<BoardOptions, "rules" | "settings"> {
  if (game.settings.get("hexgis", "version") > VERSION) {
    throw new Error("this world's settings are from a later hexgis; update the module");
  }
  const chosen = (["diagonals", "coverage"] as const).map((key) => [key, game.settings.get("hexgis", key)]);
  const written = game.settings.get("hexgis", "overrides").split(";");
  const overrides = written
    .filter((pair) => pair.trim())
    .map((pair) => `${pair}=`.split("=", 2).map((word) => word.trim()));
  return {
    rules: game.settings.get("hexgis", "rules"),
    settings: Object.fromEntries([...chosen.filter(([, value]) => value !== AS_RULESET), ...overrides]),
  };
}
