import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { eventually, key, layer, post, root, serve, temporaryFolder } from "../../testing/riposte.js";
import { healthOf, launch, openTab } from "./browser.js";

const duel = join(root, "tests/packs/duel");
const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

test("a player walks up and hits, a second tab sees it, and both outlast a restart", async (t) => {
  const data = temporaryFolder();
  // The opponent stands still and never recovers, and the player cannot lose or walk past.
  const content = [
    "--content",
    ":builtin",
    "--content",
    layer({
      "attributes.csv": "id,hp,move_speed,mass\nraider,2000,0,100000\nknight,100000,3,1\n",
      "units.csv": "id,radius,height\nraider,1.5,3\n",
    }),
  ];
  const server = await serve(t, data, content);
  assert.match(await eventually(() => /play at (\S+)/.exec(server.log())?.[1]), new RegExp(`^${server.page}/$`));
  const player = await openTab(t, browser, server.page);
  await player.getByLabel("Your name").fill("<img src=x>");
  await player.getByRole("button", { name: "Knight" }).click();
  await player.locator(".vitals b", { hasText: "<img src=x>" }).waitFor();
  assert.equal(await healthOf(player, "opponent 1"), 100);

  // Locked on, it faces its target wherever it stands. It starts out of reach.
  await player.keyboard.press("Tab");
  await player.locator(".plate.locked").waitFor({ state: "attached" });
  await player.keyboard.down("KeyW");
  await eventually(async () => {
    await player.locator("[data-button=light]").click();
    return (await healthOf(player, "opponent 1")) < 100;
  });
  await player.keyboard.up("KeyW");
  await player.keyboard.press("Backquote");
  await player.locator(".debug", { hasText: /round trip \d+ ms.*kB\/s down/ }).waitFor();

  const watcher = await openTab(t, browser, server.page);
  await watcher.getByRole("button", { name: "Just watch" }).click();
  await watcher.locator(".plate", { hasText: "<img src=x>" }).waitFor({ state: "attached" });
  const agreed = () =>
    eventually(async () => {
      const [seen, own] = [await healthOf(watcher, "opponent 1"), await healthOf(player, "opponent 1")];
      return seen === own && seen < 100 && seen;
    });
  const health = await agreed();
  for (const tab of [player, watcher]) {
    assert.equal(await tab.locator("img").count(), 0);
    tab.assertClean();
  }

  await server.stop();
  await player.getByRole("heading", { name: "Reconnecting" }).waitFor();
  await serve(t, data, content, server.port);
  for (const tab of [player, watcher]) await tab.getByRole("dialog").waitFor({ state: "hidden" });
  assert.ok((await agreed()) <= health);
  await player.locator(".vitals b", { hasText: "<img src=x>" }).waitFor();
  // Chromium itself logs each try that finds no server.
  assert.deepEqual(
    player.faults.filter((fault) => !fault.startsWith("WebSocket connection to")),
    [],
  );
});

test("locked on, a rifle hits a unit 20 m off, with the crosshair and without", async (t) => {
  const steady = layer({ "shots.csv": "skill,projectile,spread\nrifle_shot,bullet,0\n" });
  const server = await serve(t, temporaryFolder(), ["--admin-key", key, "--content", ":builtin", "--content", steady]);
  for (const aims of [true, false]) {
    const { seats } = await post(server, "matches", {
      wait_seconds: 0,
      seats: [
        { player: "a", unit: "gunner", team: 1, position: [0, 0, 0], yaw: 0 },
        { player: "b", name: "post", unit: "knight", team: 2, position: [6, 0, 19] },
      ],
    });
    const page = await openTab(t, browser, `${server.page}/#token=${seats[0].token}`);
    const fire = page.locator("[data-button=light]");
    await fire.waitFor();
    if (!aims) await page.keyboard.press("KeyV");
    await page.keyboard.press("Tab");
    await page.locator(".plate.locked").waitFor({ state: "attached" });
    await fire.dispatchEvent("pointerdown");
    await eventually(async () => (await healthOf(page, "post")) < 80);
    page.assertClean();
    await page.close();
  }
});

test("with site data blocked, a player still gets into a fight, and keeps the name", async (t) => {
  const server = await serve(t, temporaryFolder());
  const page = await openTab(t, browser, server.page);
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    for (const storage of ["sessionStorage", "localStorage"]) Object.defineProperty(globalThis, storage, { get });
  });
  await page.reload();
  await page.getByLabel("Your name").fill("Ada");
  await page.getByRole("button", { name: "Knight" }).click();
  await page.locator(".vitals b", { hasText: "Ada" }).waitFor();
  await page.getByRole("button", { name: "Leave", exact: true }).click();
  assert.equal(await page.getByLabel("Your name").inputValue(), "Ada");
  page.assertClean();
});

test("another pack gets keys and a gamepad's buttons by what its buttons do", async (t) => {
  const server = await serve(t, temporaryFolder(), [
    "--content",
    duel,
    "--content",
    layer({
      "attributes.csv": "id,hp,move_speed\nblue,100000,0\n",
      "transitions.csv": "moveset,state,trigger,target\nsword,*,death_front,die_front\n",
    }),
  ]);
  const page = await openTab(t, browser, server.page);
  await page.getByRole("button", { name: "blue" }).click();
  const keys = () => page.locator(".actions button").allTextContents();
  await page.locator(".actions button").first().waitFor();
  assert.deepEqual(await keys(), ["Qroll", "Eguard", "Clickslash", "Right clickburst", "Fthrust"]);

  await page.evaluate(() => {
    const buttons = Array.from({ length: 16 }, (_, i) => ({ pressed: i === 3 }));
    navigator.getGamepads = () => [{ connected: true, axes: [0, 0, 0, 0], buttons }];
  });
  await eventually(async () => /^Yburst ?\d\.\d$/.test((await keys())[3]));
  page.assertClean();
});

test("a token takes its seat and sees the result, and a bad one is refused in words", async (t) => {
  const modes = layer({ "modes.csv": "id,countdown,time_limit\nduel,0,2\n" });
  const server = await serve(t, temporaryFolder(), ["--admin-key", key, "--content", ":builtin", "--content", modes]);
  const created = await post(server, "matches", {
    mode: "duel",
    arena: "courtyard",
    wait_seconds: 300,
    seats: [{ player: "p", name: "<b>Ada</b>", unit: "mage", team: 1 }],
    bots: [{ unit: "raider", team: 2 }],
  });
  const seated = await openTab(t, browser, `${server.page}/#token=${created.seats[0].token}`);
  await seated.getByRole("heading", { name: "The match has ended" }).waitFor();
  await seated.getByRole("dialog").getByRole("cell", { name: "<b>Ada</b>" }).waitFor();
  assert.equal(await seated.getByRole("table").count(), 1);
  assert.match(await seated.getByRole("dialog").locator(".own").textContent(), /^<b>Ada/);
  const table = await seated.getByRole("dialog").textContent();
  await seated.reload();
  await seated.getByRole("heading", { name: "The match has ended" }).waitFor();
  assert.equal(await seated.getByRole("dialog").textContent(), table);
  await seated.getByRole("button", { name: "Start again" }).click();
  await seated.getByRole("button", { name: "Just watch" }).click();
  await seated.getByText("No one is here yet").waitFor();
  seated.assertClean();
  const page = await openTab(t, browser, `${server.page}/#token=${created.seats[0].token.slice(0, -9)}`);
  await page.getByRole("heading", { name: "This link does not work: ask for a new one" }).waitFor();
  assert.match(
    await page.getByRole("dialog").locator("p").textContent(),
    /^Part of it may have been cut off [a-z ]+\.$/,
  );
  await page.getByRole("button", { name: "Start again" }).click();
  await page.getByText("Choose a fighter").waitFor();
  page.assertClean();
});

test("on a phone, a result has the player's own row, and no figure breaks across lines", async (t) => {
  const content = layer({
    "modes.csv": "id,countdown,time_limit\nduel,0,4\n",
    "attributes.csv": "id,hp\ngunner,100000\n",
  });
  const server = await serve(t, temporaryFolder(), ["--admin-key", key, "--content", ":builtin", "--content", content]);
  // The player looks on from afar, and so ranks below every bot.
  const { seats } = await post(server, "matches", {
    mode: "duel",
    seed: 1,
    wait_seconds: 300,
    seats: [{ player: "p", name: "Ada, whose name goes on and on", unit: "knight", team: 1, position: [200, 0, 0] }],
    bots: [1, 2].map((team) => ({ unit: "gunner", team, count: 8 })),
  });
  const page = await openTab(t, browser, `${server.page}/#token=${seats[0].token}`, phone);
  const table = page.getByRole("dialog").getByRole("table");
  await table.getByRole("cell", { name: "Ada" }).waitFor();
  const rows = await table.locator("tr").evaluateAll((all) => all.map((row) => [row.offsetHeight, row.offsetWidth]));
  assert.equal(rows.length, 12);
  for (const [height, width] of rows) assert.ok(height < 30 && width < 390, `a row is ${width} by ${height}`);
  page.assertClean();
});

test("one who leaves a token's seat stays out until a reload, and one who is kicked is told so", async (t) => {
  const server = await serve(t, temporaryFolder(), ["--admin-key", key]);
  const { seats } = await post(server, "matches", { id: "m", seats: [{ player: "p", unit: "mage", team: 1 }] });
  const page = await openTab(t, browser, `${server.page}/#token=${seats[0].token}`);
  await page.getByRole("button", { name: "Leave", exact: true }).click();
  await page.getByRole("heading", { name: "You have left" }).waitFor();
  await page.reload();
  await page.locator(".vitals").waitFor();
  await post(server, "matches/m/kick", { seat: 1, reason: "Be kind!" });
  await page.getByRole("heading", { name: "Removed from the match" }).waitFor();
  assert.equal(await page.getByRole("dialog").locator("p").textContent(), "Be kind!");
  page.assertClean();
});

test("on a phone, buttons work beside a walking thumb, and stay where they are", async (t) => {
  const harmless = layer({ "attributes.csv": "id,move_speed\nraider,0\n" });
  const server = await serve(t, temporaryFolder(), ["--content", ":builtin", "--content", harmless]);
  const page = await openTab(t, browser, server.page, phone);
  await page.getByRole("button", { name: "Mage" }).tap();
  const named = (name) =>
    page.getByRole("button", { name, exact: true }).or(page.locator(`[data-button=${name}]:visible`));
  const places = () => Promise.all(["light", "heavy", "jump"].map((name) => named(name).boundingBox()));
  const before = await places();
  assert.equal(await named("crouch").count(), 0);
  await named("more").tap();
  await named("crouch").waitFor();
  await eventually(async () => {
    await named("heavy").tap();
    return /\d/.test(await named("heavy").textContent());
  });
  assert.deepEqual(await places(), before);

  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  const { x, y } = await named("Aim").boundingBox();
  const thumb = { id: 0, x: 60, y: 700 };
  const finger = { id: 1, x: x + 10, y: y + 10 };
  await page.locator(".crosshair").waitFor();
  await touch("touchStart", thumb);
  await touch("touchStart", thumb, finger);
  await touch("touchEnd", finger);
  await page.locator(".crosshair").waitFor({ state: "hidden" });
  page.assertClean();
});

test("the page predicts, adds the lag of its address, and turns prediction off without losing its unit", async (t) => {
  const harmless = layer({ "attributes.csv": "id,move_speed\nraider,0\n" });
  const server = await serve(t, temporaryFolder(), ["--content", ":builtin", "--content", harmless]);
  const page = await openTab(t, browser, `${server.page}/?rtt=300&jitter=10`);
  await page.getByLabel("Your name").fill("Ada");
  await page.getByRole("button", { name: "Knight" }).click();
  await page.getByRole("button", { name: "Debug" }).click();
  const says = (text) => page.locator(".debug").getByText(text, { exact: true }).first().waitFor();
  await says("predicted");
  await says("light → cut_1");
  await eventually(async () => /round trip (\d+) ms/.exec(await page.locator(".debug").textContent())[1] >= 300);

  // Inputs that suddenly take longer come late, so the server has the unit elsewhere.
  await page.getByRole("button", { name: "Lag" }).click();
  await page.getByLabel("Round trip").fill("700");
  await page.getByLabel("Loss").fill("20");
  await page.getByLabel("Loss").blur();
  await eventually(async () => {
    await page.keyboard.press("KeyQ");
    return (await page.locator(".correction").allTextContents()).some((line) => /^\d+ \S+ \d+\.\d+ m/.test(line));
  });
  await page.getByLabel("Round trip").fill("0");
  await page.getByLabel("Loss").fill("0");

  await page.getByLabel("Prediction").click();
  await says("not predicted");
  assert.equal(new URL(page.url()).search, "?jitter=10&predict=off");
  assert.equal(await page.locator(".plate", { hasText: "Ada" }).count(), 1);
  await page.locator(".vitals b", { hasText: "Ada" }).waitFor();
  await page.getByLabel("Prediction").click();
  await says("predicted");
  page.assertClean();
});

test("a mistake in the address's lag is explained", async (t) => {
  const server = await serve(t, temporaryFolder());
  const page = await openTab(t, browser, `${server.page}/?rtt=fast`);
  await page.getByText('rtt must be a whole number from 0 to 1000, not "fast".').waitFor();
  await page.getByRole("button", { name: "Start again" }).click();
  await page.getByText("Choose a fighter").waitFor();
  page.assertClean();
});

test("to a spectator no team is You, and no name in a crowd covers another", async (t) => {
  const content = layer({
    "attributes.csv": "id,move_speed,hp\nknight,0,100000\n",
    "modes.csv": "id,countdown\nduel,0\n",
  });
  const server = await serve(t, temporaryFolder(), ["--admin-key", key, "--content", ":builtin", "--content", content]);
  const seats = Array.from({ length: 12 }, (_, i) => ({
    ...{ player: `p${i}`, name: `a fairly long name ${i}`, unit: "knight", team: 1 + (i % 2) },
    position: [i % 4, 0, i >> 2],
  }));
  const created = await post(server, "matches", { mode: "duel", wait_seconds: 0, seats });
  const page = await openTab(t, browser, `${server.page}/#token=${created.spectator_token}`);
  await page.locator(".score", { hasText: /Team.1.*Team.2/ }).waitFor();
  assert.doesNotMatch(await page.locator(".score").textContent(), /You/);
  const boxesOf = (all) => all.map((each) => each.getBoundingClientRect().toJSON());
  const names = await page.locator(".plate .name:visible").evaluateAll(boxesOf);
  assert.ok(names.length >= 2 && names.length < 12, `${names.length} names`);
  for (const [i, box] of names.entries()) {
    const covers = ({ left, right, top, bottom }) =>
      left < box.right - 1 && box.left < right - 1 && top < box.bottom - 1 && box.top < bottom - 1;
    assert.deepEqual(names.slice(0, i).filter(covers), []);
  }
  page.assertClean();
});
