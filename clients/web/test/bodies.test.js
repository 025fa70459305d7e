// The live tests play clients/testing/bodies, whose README tells the story.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import WebSocket from "ws";

import { bodies, eventually, serve, temporaryFolder } from "../../testing/riposte.js";
import { launch, openTab } from "./browser.js";
import { importSources } from "./sources.js";

const { Box3, boxesOf, Client, Figure, Pack, pointedAt, Prop, AreaShape, Ray, Vector3 } = await importSources(
  ...[
    "./hud/debug.js",
    "./scene/figure.js",
    "./pack.js",
    "./input/pointing.js",
    "./scene/things.js",
    "three",
    "@riposte/client",
  ],
);

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function connect(t, server, join) {
  const client = new Client(server.url, join, { WebSocket, predict: false });
  t.after(() => client.leave());
  await eventually(() => client.picture().units.length === 3);
  const pack = new Pack(client.session.epoch.description);
  const find = (id) => client.picture().units.find(({ unit }) => pack.ids.unitTypes[unit.type].id === id);
  return { client, pack, find };
}

async function play(t) {
  const server = await serve(t, temporaryFolder(), bodies);
  const page = await openTab(t, browser, server.page);
  await page.getByRole("button", { name: "Ranger" }).click();
  await page.locator(".vitals b").first().waitFor();
  // A number is gone within a second, which may be one frame here.
  await page.evaluate(() => {
    window.said = [];
    const note = ({ addedNodes }) => addedNodes.forEach((node) => window.said.push(node.textContent));
    new MutationObserver((all) => all.forEach(note)).observe(document.getElementById("labels"), { childList: true });
  });
  const says = (text) => eventually(() => page.evaluate((wanted) => window.said.includes(wanted), text));
  return { page, says, ...(await connect(t, server, { spectate: true })) };
}

/** The corners of all that shows of it, to a decimetre. */
function boundsOf(object) {
  const box = new Box3();
  object.updateMatrixWorld();
  object.traverseVisible((each) => each.isMesh && box.expandByObject(each, true));
  return [box.min, box.max].map((corner) => corner.toArray().map((metres) => Math.round(10 * metres) / 10 + 0));
}

test("figures, the overlay and the cursor all follow a unit's hurtboxes", async (t) => {
  const { pack, find } = await connect(t, await serve(t, temporaryFolder(), bodies), {});
  const atOrigin = (drawn) => ({
    ...drawn,
    position: [0, 0, 0],
    yaw: 0,
    animations: [{ ...drawn.animations[0], time: 0 }],
  });
  const [drake, cart] = [find("drake"), find("cart")].map(atOrigin);
  const numberOf = (part) => pack.ids.parts.indexOf(part) + 1;
  const tailless = { ...drake, unit: { ...drake.unit, partDamage: [{ part: numberOf("tail"), damage: 5 }] } };
  const figureOf = (drawn) => {
    const figure = new Figure(pack, drawn.unit.type, false);
    figure.update(drawn, "#ffffff", { matchSeconds: 0, seconds: 0, ground: null });
    return figure;
  };
  assert.ok(boundsOf(figureOf(drake))[0][2] < -3.1 && boundsOf(figureOf(tailless))[0][2] > -1);
  const [[, , back], [, top, front]] = boundsOf(figureOf(cart));
  assert.ok(back < -1.7 && front > 1.7 && top === 1.3, `${back} ${front} ${top}`);

  const coloursOf = (drawn) => boxesOf(drawn, pack).children.map(({ material }) => material.color.getHexString());
  assert.deepEqual(coloursOf(drake), ["62b6ff", "57d38c", "57d38c", "57d38c"]);
  assert.equal(coloursOf(tailless).length, 3);
  assert.deepEqual(
    ["head", "tail", "body"].map((part) => pack.partName(drake.unit.type, numberOf(part))),
    ["head", "tail", ""],
  );

  const pointed = (z, units, wall = 50) => {
    const sight = new Ray(new Vector3(-10, 0.6, z), new Vector3(1, 0, 0));
    const { distance, unit } = pointedAt(sight, 50, units, pack.ids, { distanceAlong: () => wall });
    return [Math.round(distance), unit];
  };
  assert.deepEqual(pointed(-2.5, [drake]), [10, drake.unit.id]);
  assert.deepEqual(pointed(-2.5, [tailless]), [50, 0]);
  assert.deepEqual(pointed(-2.5, [drake], 4), [4, 0]);
  // It passes just behind the cart, which is nearer.
  const nearer = { ...cart, position: [-5, 0, -0.6] };
  assert.deepEqual(pointed(-2.5, [nearer]), [5, cart.unit.id]);
  assert.deepEqual(pointed(-2.5, [nearer, drake]), [10, drake.unit.id]);
});

test("a cone and a box lie ahead of their place, along their yaw", () => {
  const footprint = (shape, yaw) => {
    const projectiles = [{ id: "area", kind: 2, radius: 9, shape, size: { x: 2, y: 4, z: 6 }, arc: 60 }];
    const drawn = { thing: { type: 1, stage: 1, velocity: [0, 0, 0] }, position: [10, 0, 0], yaw };
    const prop = new Prop(new Pack({ projectiles, clientRows: [] }), drawn);
    prop.update(drawn, 0);
    return boundsOf(prop).join(" ");
  };
  assert.equal(footprint(AreaShape.Cone, 0), "7,0,0 13,0,6");
  assert.equal(footprint(AreaShape.Box, 90), "10,0,-1 16,0,1");
});

test("a player casts at the ground under the cursor, and clicks the unit under it", async (t) => {
  const { page, client, find } = await play(t);
  const plate = page.locator(".plate", { hasText: "opponent" });
  await eventually(async () => {
    const { x, y, width } = await plate.boundingBox();
    await page.mouse.move(x + width / 2, y + 70);
    return (await plate.getAttribute("class")).includes("pointed");
  });
  await page.mouse.down();
  await page.mouse.up();
  await eventually(() => find("drake").unit.effects.length > 0);
  assert.equal(await page.evaluate(() => document.pointerLockElement), null);

  // The camera is behind the ranger, so this is on the ground a little to its right.
  await page.mouse.move(520, 300);
  await page.locator(".plate.pointed").waitFor({ state: "detached" });
  await page.keyboard.press("KeyF");
  const { position, yaw } = await eventually(() => client.picture().things[0]);
  assert.ok(position[0] > 1.5 && position[0] < 3.5 && Math.abs(position[2]) < 2, `${position}`);
  await eventually(() => Math.abs(find("ranger").aimYaw - yaw) < 1);
  page.assertClean();
});

test("a shot that breaks the tail says which part it hit, and that it broke", async (t) => {
  const { page, says, find } = await play(t);
  // A cursor that is on no unit aims level. This finds a place high on the page that is the way of the tail's root.
  let x = 400;
  await eventually(async () => {
    await page.mouse.move(x, 70);
    await page.waitForTimeout(400);
    const off = ((find("ranger").aimYaw + 180) % 360) - 180 + 7.5;
    x -= 4 * off;
    return Math.abs(off) < 0.5;
  });
  await eventually(() => find("drake").animations[0].time > 0.2 && find("drake").animations[0].time < 0.6);
  await page.keyboard.press("KeyR");
  await says("10 tail");
  await says("tail broken");
  page.assertClean();
});

test("a driver gets the cart's buttons, and the camera goes with it", async (t) => {
  const { page, pack, find } = await play(t);
  assert.equal(await page.getByRole("button", { name: "horn" }).count(), 0);
  await page.keyboard.press("KeyE");
  await page.getByRole("button", { name: "horn" }).waitFor();
  await page.keyboard.down("KeyW");
  await eventually(() => Math.hypot(...find("cart").position) > 15);
  await page.keyboard.up("KeyW");
  await page.keyboard.press("KeyH");
  await eventually(() => pack.statesOf(find("cart"))[0].state.id === "horn");
  const plate = page.locator(".plate", { hasText: /cart/i });
  await eventually(async () => {
    const { x, width } = await plate.boundingBox();
    return Math.abs(x + width / 2 - 380) < 10;
  });
  page.assertClean();
});
