// A game master and a player in two browsers, a server that is killed, and plugins.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { FAULTY_PLUGIN } from "./faulty-plugin.js";
import { folder, HEXGIS, launch, serve, sit, soon } from "./harness.js";

const browser = await launch();
after(() => browser.close());

test("two browsers see each other live, and the player's is never sent a secret", async (t) => {
  const master = await sit(t, browser, (await serve(t)).master);
  await master.page.getByRole("button", { name: "Invite" }).click();
  const link = await master.page.inputValue("#players-link");
  await master.page.keyboard.press("Escape");
  const second = await launch();
  const player = await sit(t, second, link);
  t.after(() => second.close());
  await master.shows("#connection", "2 at the table");
  await player.shows("#tools button:visible", "Move\nRuler\nTemplate\nSight");
  const watched = (seat) => () => seat.page.evaluate(() => table.gestures[0]?.labels.at(-1)?.text);

  await player.press([10.5, 11.5], [12.5, 13.5]);
  await soon(watched(master), "10 ft");
  await player.release();
  await soon(async () => (await master.token("Tamsin")).at, [12.5, 13.5]);
  await player.drag([14.5, 6.5], [13.5, 5.5]);
  await player.shows("#notices", "Only the game master can move that");
  await player.tool("Template");
  await player.click([13, 16]);
  await player.shows("#placed small", "Catches nobody");
  await master.tool("Template");
  await master.shows("#placed small", "Catches Lurker");
  assert.deepEqual((await master.token("Goblin 2")).at, [14.5, 6.5]);
  await master.tool("Ruler");
  await master.drag([11.5, 4.5], [14.5, 4.5]);
  await soon(watched(player), "15 ft");

  const inCrypt = [20.3, 13.3];
  await master.point([22.5, 13.5]);
  await master.shows("#cell-secret", /pay chest/);
  assert.deepEqual(await player.colour(inCrypt), [27, 31, 38]);
  assert.doesNotMatch(player.heard.join(), /Lurker|Wight|Crypt|pay chest|breach|Wakes/);

  await master.tool("Fog");
  await master.page.getByRole("button", { name: "Reveal all" }).click();
  await player.tool("Move");
  await player.shows("#roster", /Wight/);
  await soon(async () => (await player.colour(inCrypt))[0] > 200, true);
  assert.match(player.heard.join(), /Crypt/);
  assert.doesNotMatch(player.heard.join(), /Lurker|pay chest|breach|Wakes/);
  await master.set("mode", "hide");
  await master.click([21.5, 12.5]);
  await soon(() => player.token("Wight"), undefined);
});

test("a killed server loses nothing that it acknowledged, and the page comes back by itself", async (t) => {
  let server = await serve(t);
  const master = await sit(t, browser, server.master);
  await master.drag([11.5, 9.5], [11.5, 5.5]);
  await soon(async () => (await master.token("Brenna")).at, [11.5, 5.5]);
  const acknowledged = [];
  for (const signal of ["SIGKILL", "SIGINT"]) {
    const adding = master.page.evaluate(async () => {
      const ids = [];
      for (;;) {
        const done = await act({ type: "add-token", token: { at: [2.5, 2.5] } });
        if (!done) return ids;
        ids.push(done.id);
      }
    });
    await master.page.waitForFunction((count) => table.state.tokens.length > count + 16, acknowledged.length);
    await server.stop(signal);
    acknowledged.push(...(await adding));
    await master.shows("#connection", "Reconnecting…");
    const before = master.heard.length;
    // With no port given it takes the one that it had, so the same link works.
    server = await serve(t, [], server.home, []);
    await master.shows("#connection", "1 at the table");
    await soon(() => master.heard.slice(before).some((message) => message.startsWith('{"state"')), true);
    const kept = await master.page.evaluate(() => table.state.tokens.map(({ id }) => id));
    assert.ok(acknowledged.length > 3 && acknowledged.every((id) => kept.includes(id)), signal);
  }
  assert.deepEqual((await master.token("Brenna")).at, [11.5, 5.5]);
  assert.deepEqual(await server.stop("SIGINT"), [0, null]);
  assert.deepEqual(readdirSync(server.home, { recursive: true }), [
    "hexgis",
    "hexgis/tables",
    "hexgis/tables/demo.hextable",
  ]);
  await serve(t, ["--reset", "--port", new URL(server.master).port], server.home, []);
  await master.shows("#connection", "This link no longer works");
});

test("a change that the disk has no room for is refused, and the table and its file carry on", async (t) => {
  // A cap of 32 KiB on the size of a file stands in for a full disk.
  const capped = ["bash", "-c", 'trap "" XFSZ; ulimit -f 32; exec "$@"', "bash", HEXGIS];
  const server = await serve(t, [], undefined, undefined, capped);
  const master = await sit(t, browser, server.master);
  const tokens = () => master.page.evaluate(() => table.state.tokens);
  await master.page.evaluate(async () => {
    while (await act({ type: "add-token", token: { at: [2.5, 2.5], note: "x".repeat(4000) } }));
  });
  await master.shows("#notices", /^demo.hextable: The table cannot be saved: .*room/);
  await master.drag([11.5, 9.5], [11.5, 5.5]);
  await soon(async () => (await master.token("Brenna")).at, [11.5, 5.5]);
  const kept = await tokens();
  await server.stop("SIGKILL");
  await master.page.evaluate(() => table.state.tokens.pop());
  await serve(t, [], server.home, []);
  await soon(tokens, kept);
});

test("a page of another release asks to be reloaded", async (t) => {
  const { page } = await sit(t, browser, (await serve(t)).players);
  await page.evaluate(() => sessionStorage.setItem("edition", "old"));
  // This runs once the document is read, and before its modules are.
  await page.addInitScript(() =>
    document.addEventListener("readystatechange", () => {
      if (sessionStorage.edition) document.querySelector("meta[name=edition]").content = sessionStorage.edition;
      sessionStorage.clear();
    }),
  );
  await page.reload();
  await page.getByRole("button", { name: "Reload" }).click();
  await soon(() => page.innerText("#connection"), "1 at the table");
  assert.ok(await page.isHidden("#stale"));
});

test("the example wasm plugin changes the ruler's figure, and one that fails is named", async (t) => {
  const home = folder(t);
  mkdirSync(join(home, "plugins"));
  copyFileSync(process.env.EXAMPLE_WASM, join(home, "plugins/gale.wasm"));
  writeFileSync(join(home, "plugins/faulty.wasm"), FAULTY_PLUGIN);
  writeFileSync(join(home, "plugins/typo.toml"), "extends = 'dnd5e'\nscael = 10");
  const master = await sit(t, browser, (await serve(t, [], home)).master);
  await master.tool("Ruler");
  await master.drag([11.5, 4.5], [14.5, 4.5]);
  await master.shows("#headline", "15 ft");
  await master.rules("gale");
  await master.shows("#headline", "15 ft, costs 30 ft");

  await master.page.selectOption("#rules", "typo");
  await master.shows("#notices", /^typo.toml:2: .*did you mean “scale”/);
  await soon(() => master.page.inputValue("#rules"), "gale");

  await master.rules("faulty");
  await master.shows("#fault:visible", /The plugin “faulty” failed/);
  await master.shows("#headline", "15 ft");
  await master.tool("Move");
  await master.drag([11.5, 9.5], [11.5, 5.5]);
  await soon(async () => (await master.token("Brenna")).at, [11.5, 5.5]);
  await master.rules("pf2e");
  await master.shows("#fault:visible", "");
});
