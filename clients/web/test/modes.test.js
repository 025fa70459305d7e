import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { eventually, key, layer, post, serve, temporaryFolder, trial } from "../../testing/riposte.js";
import { launch, openTab } from "./browser.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** `told` waits for a line of a log, which may have come and gone already. */
async function open(t, url) {
  const page = await openTab(t, browser, url);
  await page.evaluate(() => {
    globalThis.lines = [];
    const note = ({ target, addedNodes }) => target.role === "log" && globalThis.lines.push(...addedNodes);
    new MutationObserver((changes) => changes.forEach(note)).observe(document.body, { childList: true, subtree: true });
  });
  const lines = () => page.evaluate(() => globalThis.lines.map((line) => line.textContent));
  return Object.assign(page, {
    told: (text) => eventually(async () => (await lines()).includes(text)),
    shows: (selector, hasText) => page.locator(selector, { hasText }).first().waitFor({ state: "attached" }),
  });
}

/** A knight in the practice match. */
async function play(t, flags) {
  const server = await serve(t, temporaryFolder(), flags);
  const page = await open(t, server.page);
  await page.getByLabel("Your name").fill("<u>Ada");
  await page.getByRole("button", { name: "Knight" }).click();
  await page.shows(".vitals b", "Ada");
  return Object.assign(page, { server });
}

/** A built-in mode, with some of its tables' rows replaced. */
function builtIn(mode, files) {
  return ["--content", ":builtin", "--content", layer(files), "--mode", mode, "--arena", "outposts"];
}

/** The player cannot lose, and the AI stays where it is. */
const harmless = { "attributes.csv": "id,hp,move_speed\nknight,100000,5\nmage,100000,5\nraider,50,0\nlancer,50,0\n" };
/** The camera looks 18 degrees to the left of a new unit, so these walk it straight along z. */
const startAt = (z) => ({ "spawn_points.csv": `arena,team,x,z,yaw\noutposts,1,0,${z},18\noutposts,2,12,21,180\n` });

test("a mode's variables, timers, rounds, loadouts, cues and assists show, with users' text as text", async (t) => {
  const longPause = layer({ "rule_acts.csv": "mode,rule,step,time\ntrial,arrive,7,8\n" });
  const page = await play(t, [...trial, "--content", longPause]);
  const rows = () => page.locator(".standing tr").evaluateAll((all) => all.map((row) => row.innerText.trim()));
  await page.shows(".standing", "Dusk");
  assert.match((await rows()).join("/"), /^Ring\t1\/Dusk\t(10|9|8):\d\d\/You\tTeam\s2\/Banked\t0\t0\/Plan\t3$/);
  await page.shows(".vitals .chips", /^Gold -2.5Marks 0/);

  await page.getByRole("button", { name: "Loadout" }).click();
  const offered = await page.locator(".loadouts div button").allTextContents();
  assert.ok(offered.includes("<i>Scout</i>") && !offered.includes("elsewhere"), offered.join());
  await page.getByRole("button", { name: "locked" }).click();
  await page.told("You cannot have locked now");
  for (let place = offered.indexOf("locked"); offered[place] !== "<i>Scout</i>"; ++place)
    await page.keyboard.press("KeyL");
  await page.shows(".loadouts", "Loadout, next <i>Scout</i>");

  await page.keyboard.down("KeyD");
  await page.shows(".banner", /^Round 1 is overThe next begins in \d s$/);
  await page.keyboard.up("KeyD");
  await page.told("<u>Ada is at the <gate>");
  await page.told("You are now on team 3");
  await page.shows(".score", /^Round\s2/);
  await page.shows(".standing", "Ring0.5");
  await page.shows(".loadouts", "Loadout: <i>Scout</i>");
  await page.shows(".vitals", "Bow");
  await page.shows(".plate .marks", "Marks 1");

  await page.keyboard.down("KeyD");
  await page.told("Doom falls");
  await page.told("opponent 1 died, assisted by <u>Ada");
  await page.getByRole("heading", { name: "Victory" }).waitFor();
  const cells = (selector) => page.locator(selector).first().locator("> *").allTextContents();
  assert.equal((await cells(".result .own"))[(await cells(".result tr")).indexOf("assists")], "1");
  assert.equal(await page.locator("u, gate, .loadouts i").count(), 0);
  page.assertClean();
});

test("a zone is drawn, and shrinks with its variable", async (t) => {
  // A red disc round the player, which the choice of a loadout shrinks.
  const disc = layer({
    "zones.csv": "arena,zone,width,height,scale,client_colour\nyard,disc,400,0.1,ring,#ff0000\n",
    "rules.csv": "mode,id,occasion,subject\ntrial,shrink,loadout,locked\n",
    "rule_acts.csv": "mode,rule,step,act,variable,value\ntrial,shrink,1,set,ring,0.001\n",
    "loadouts.csv": "id,unit,when\nlocked,knight,true\n",
    "modes.csv": "id,countdown\ntrial,3600\n",
  });
  const page = await play(t, [...trial, "--content", disc]);
  /** Red less blue in the floor beside the player. A frame can be read only until it is shown. */
  const redness = () =>
    page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const [stage, brush] = [document.querySelector("canvas"), new OffscreenCanvas(1, 1).getContext("2d")];
      brush.drawImage(stage, 0.05 * stage.width, 0.5 * stage.height, 8, 8, 0, 0, 1, 1);
      const [red, , blue] = brush.getImageData(0, 0, 1, 1).data;
      return red - blue;
    });
  const tinted = await redness();
  await page.getByRole("button", { name: "locked" }).click();
  await eventually(async () => (await redness()) < tinted - 20);
  page.assertClean();
});

test("in hill, a player walks onto the hill, takes it and scores", async (t) => {
  const page = await play(t, builtIn("hill", { ...harmless, ...startAt(-5) }));
  await page.shows(".standing", "Hill held by team0");
  await page.keyboard.down("KeyW");
  await page.told("Hill taken");
  await page.keyboard.up("KeyW");
  await page.shows(".score", /You:\s[1-9]/);
  page.assertClean();
});

test("in ctf, a player takes the flag, is seen to carry it, and captures it", async (t) => {
  const page = await play(
    t,
    builtIn("ctf", {
      ...harmless,
      ...startAt(-9),
      "zones.csv": "arena,zone,z,width\noutposts,hill,0,8\noutposts,red_base,-7,3\noutposts,blue_base,12,12\n",
      "modes.csv": "id,client_banners\nctf,red_flag_captured={unit} scores\n",
    }),
  );
  const watcher = await openTab(t, browser, page.server.page);
  await watcher.getByRole("button", { name: "Just watch" }).click();
  await page.shows(".caption", "Red flag");
  await page.keyboard.down("KeyW");
  await page.told("<u>Ada: red flag taken");
  await page.keyboard.up("KeyW");
  await page.shows(".standing", "Flag away01");
  await page.shows(".vitals", "Red flag");
  assert.equal(await page.locator(".caption", { hasText: "Red flag" }).count(), 0);
  await watcher.locator(".plate", { hasText: /flag bearer.*Ada/s }).waitFor({ state: "attached" });
  await page.keyboard.down("KeyW");
  await page.told("<u>Ada scores");
  await page.shows(".score", /You:\s1/);
  await page.shows(".vitals", "Captures 1");
  await page.shows(".caption", "Red flag");
  for (const tab of [page, watcher]) tab.assertClean();
});

test("in rounds, a player wins a round, and is the hero of its choice in the next", async (t) => {
  const flags = builtIn("rounds", { ...harmless, "modes.csv": "id,countdown,time_limit\nrounds,1,8\n" });
  const server = await serve(t, temporaryFolder(), [...flags, "--admin-key", key]);
  // Unlike practice, this match waits for its player, so no round goes by while the page loads.
  const { seats } = await post(server, "matches", {
    mode: "rounds",
    arena: "outposts",
    wait_seconds: 300,
    seats: [{ player: "p", unit: "knight", team: 1 }],
    bots: [{ unit: "lancer", team: 2 }],
  });
  const page = await open(t, `${server.page}/#token=${seats[0].token}`);
  await page.shows(".standing", /Standing1[1-9]/);
  await page.locator(".loadouts button", { hasText: "Mage" }).dispatchEvent("click");
  await page.told("Round won");
  await page.shows(".loadouts", "Loadout: Mage");
  await page.shows(".vitals", "mana");
  await page.shows(".score", /^Round\s[2-5].*You:\s[12]/);
  page.assertClean();
});
