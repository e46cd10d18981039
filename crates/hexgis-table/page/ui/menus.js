// The bar at the top: the rules, undo, the map's menu, sharing and help.

import { request } from "../connection.js";
import { camera } from "../stage/camera.js";
import { showLabels } from "../stage/tiles.js";
import { act, onChange, table } from "../table.js";
import { find, onClick, setOptions } from "./dom.js";
import { notify } from "./notices.js";

const rules = find("#rules", HTMLSelectElement);
const labels = find("#labels", HTMLInputElement);
const link = find("#players-link", HTMLInputElement);
/** @type {{name: string, title: string, kind: string}[]} */
let entries = [];
let grid = "";

export function setUpMenus() {
  onChange("state", showState);
  onChange("board", showBoard);
  onChange("company", () => showConnection("open"));
  rules.addEventListener("pointerenter", listRules);
  rules.addEventListener("change", () => act({ type: "set-rules", name: rules.value }).then(showRules));
  labels.addEventListener("change", () => showLabels(labels.checked));
  onClick("#undo", () => act("undo"));
  onClick("#redo", () => act("redo"));
  onClick("#save-map", () => act("save-map"));
  onClick("#zoom-in", () => camera.zoom(Math.SQRT2));
  onClick("#zoom-out", () => camera.zoom(Math.SQRT1_2));
  onClick("#zoom-fit", () => camera.showAll());
  onClick("#reload", () => location.reload());
  onClick("#copy-link", copyLink);
  for (const format of ["hexmap", "gpkg", "geojson", "png", "image"]) {
    onClick(`[data-download="${format}"]`, () => download(format).catch(notify));
  }
  find("#map-menu", HTMLElement).addEventListener("click", ({ target, currentTarget }) => {
    if (target instanceof HTMLButtonElement && currentTarget instanceof HTMLElement) currentTarget.hidePopover();
  });
}

/** @param {ConnectionStatus} status */
export function showConnection(status) {
  const words = {
    open: `${table.pages} at the table`,
    lost: "Reconnecting…",
    full: "The table is full",
    refused: "This link no longer works",
    stale: "Reload this page",
  };
  find("#stale", HTMLElement).hidden = status !== "stale";
  document.body.dataset.connection = status;
  find("#connection", HTMLElement).textContent = words[status];
}

function showState() {
  const { saving, rules: game } = table.state;
  const save = find("#save-map", HTMLButtonElement);
  save.textContent = saving?.file ? `Save to ${saving.file}` : "This map has no file: download it";
  save.disabled = !saving?.file;
  find("#unsaved", HTMLElement).hidden = !(saving?.file && saving.edited);
  link.value = table.playersLink;
  find("#loopback-note", HTMLElement).hidden = !/\/\/(127\.|\[::1\])/.test(table.playersLink);
  for (const unit of document.querySelectorAll("[data-unit]")) unit.textContent = game.unit;
  for (const unit of document.querySelectorAll("[data-cost-unit]")) unit.textContent = game.costUnit;
  showRules();
  if (entries.length === 0) listRules();
}

function showBoard() {
  if (!table.board) return;
  const title = table.board.title ?? table.state.saving?.file ?? "Untitled map";
  document.title = `${title} · hexgis table`;
  find("#title", HTMLElement).textContent = title;
  find("#credit", HTMLElement).textContent = table.board.credit;
  find('[data-download="image"]', HTMLElement).hidden = !table.board.image;
  if (grid === table.board.grid) return;
  grid = table.board.grid;
  if (table.board.wraps) notify("This map wraps round, but on the table no move or template crosses its seam");
  labels.checked = grid !== "square";
  showLabels(labels.checked);
}

async function listRules() {
  if (!table.isMaster) return;
  entries = await request({ ask: { type: "menu" } }).catch(() => entries);
  showRules();
}

function showRules() {
  const { name, title } = table.state.rules;
  const listed = entries.some((entry) => entry.name === name) ? entries : [...entries, { name, title, kind: "" }];
  /** @type {Record<string, string>} */
  const kinds = { toml: " (house rules)", wasm: " (plugin)", native: " (native plugin)" };
  setOptions(
    rules,
    listed.map((entry) => [entry.name, entry.title + (kinds[entry.kind] ?? "")]),
  );
  rules.value = name;
  rules.disabled = !table.isMaster;
}

async function copyLink() {
  link.select();
  // The clipboard is closed to a page that is reached over the network without TLS.
  const isCopied = await navigator.clipboard?.writeText(link.value).then(
    () => true,
    () => false,
  );
  notify(isCopied ? "Copied the players’ link" : "The link is selected: copy it now");
}

/** @param {string} format */
async function download(format) {
  const players = find("#as-players", HTMLInputElement).checked;
  notify("Preparing the download…");
  const response = await fetch(`download?format=${format}&players=${players}`);
  if (!response.ok) throw new Error(await response.text());
  const anchor = document.createElement("a");
  anchor.download = response.headers.get("content-disposition")?.split('"')[1] ?? "map";
  anchor.href = URL.createObjectURL(await response.blob());
  anchor.click();
  notify(`Downloaded ${anchor.download}`);
  setTimeout(URL.revokeObjectURL, 60_000, anchor.href);
}
