// Measures how the built SDK feels against a real server, through a delaying proxy. The player sees only `picture()`.
// Usage: npm run latency -- [TRIALS] [thin]

import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

import { eventually, key, post, serve, temporaryFolder } from "../../testing/riposte.js";
import { Client, EventKind } from "../dist/index.js";
import { startProxy } from "./proxy.js";

const roundTrips = [0, 80, 150];
const jitter = 20;
const frameTime = 1000 / 60;
const settlingTime = 2500;
const guardLeadSeconds = 0.08;
const duelsAtOnce = 10;
const swings = [
  { button: "heavy", state: "cleave" },
  { button: "light", state: "cut_1" },
];

const [count = "20", kind = "predicted"] = process.argv.slice(2);
const trials = Number(count);
if (!Number.isInteger(trials) || trials < 1 || trials > 200 || !["predicted", "thin"].includes(kind)) {
  console.error("Usage: npm run latency -- [TRIALS, from 1 to 200] [thin]");
  process.exit(2);
}

/** As evenly as a display does. Node's intervals are whole milliseconds, and drift. */
async function draw(duel) {
  for (let due = performance.now(); !duel.player.session.isOver; due += frameTime) {
    await sleep(Math.max(0, due - performance.now()));
    duel.onFrame(duel.player.picture());
  }
}

/** Two knights face to face. The attacker has a direct connection, and the player comes by `url`. */
async function startDuel(server, url) {
  const { seats } = await post(server, "matches", {
    seats: [
      { player: "attacker", unit: "knight", team: 1, position: [0, 0, 0], yaw: 0 },
      { player: "player", unit: "knight", team: 2, position: [0, 0, 1.6], yaw: 180 },
    ],
  });
  const events = [];
  const onEvent = (event) => events.push(event);
  const attacker = new Client(server.url, { token: seats[0].token }, { WebSocket, predict: false, onEvent });
  const player = new Client(url, { token: seats[1].token }, { WebSocket, predict: kind !== "thin" });
  const duel = { attacker, player, events, onFrame: () => undefined };
  duel.end = () => [attacker, player].forEach((client) => client.leave());
  void draw(duel);
  await eventually(() => player.picture().units.length === 2 && !player.session.epoch.isWaiting);
  await sleep(settlingTime + 100 * Math.random());
  if (player.picture().isPredicted === (kind === "thin")) throw new Error(player.session.predictionFault);
  return duel;
}

const animationOf = ({ units }, team) => units.find(({ unit }) => unit.team === team).animations[0];
const stateOf = ({ player }, animation) => player.session.epoch.description.states[animation.state];
const contactOf = ({ events }) =>
  eventually(() => events.find(({ kind }) => [EventKind.Hit, EventKind.Guard, EventKind.Parry].includes(kind)));

/** Seconds from the start of a swing until it lands on a knight who does nothing. A player learns this by playing. */
async function windUpOf(server, { button }) {
  const duel = await startDuel(server, server.url);
  duel.attacker.tap(button);
  const hit = await contactOf(duel);
  const begun = duel.events.find(({ kind, subject }) => kind === EventKind.State && subject === hit.subject);
  duel.end();
  return (hit.tick - begun.tick) / duel.player.session.epoch.welcome.tickRate;
}

async function parries(duel, swing) {
  duel.onFrame = (picture) => {
    const animation = animationOf(picture, 1);
    const { id, ticks } = stateOf(duel, animation);
    const seconds = (animation.time * ticks) / duel.player.session.epoch.welcome.tickRate;
    if (id === swing.state && swing.windUp - seconds <= guardLeadSeconds) duel.player.hold("guard");
  };
  duel.attacker.tap(swing.button);
  const { kind } = await contactOf(duel);
  await sleep(300);
  duel.onFrame = () => undefined;
  duel.player.release("guard");
  return kind === EventKind.Parry;
}

/** From a press at any moment between two frames, to the first frame that shows its state. */
async function timeToSee(duel) {
  await eventually(() => stateOf(duel, animationOf(duel.player.picture(), 2)).id === "idle");
  await sleep(400 + frameTime * Math.random());
  const pressedAt = performance.now();
  let frames = 0;
  let seen = null;
  duel.onFrame = (picture) => {
    ++frames;
    if (stateOf(duel, animationOf(picture, 2)).id === "jump") seen ??= { time: performance.now() - pressedAt, frames };
  };
  duel.player.tap("jump");
  return eventually(() => seen);
}

async function measure(server, roundTrip) {
  const proxy = await startProxy(server.port, roundTrip, jitter);
  const waiting = swings.flatMap((swing) => Array(trials).fill(swing));
  const results = [];
  const work = async () => {
    for (let swing; (swing = waiting.pop()); ) {
      const duel = await startDuel(server, proxy.url);
      results.push({ swing, isParried: await parries(duel, swing), ...(await timeToSee(duel)) });
      duel.end();
    }
  };
  await Promise.all(Array.from({ length: duelsAtOnce }, (_, place) => sleep(450 * place).then(work)));
  proxy.close();
  const times = results.map(({ time }) => time);
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  return [
    `${roundTrip} ms`,
    `${mean.toFixed(0)} ms, at most ${Math.max(...times).toFixed(0)}`,
    `${results.filter(({ frames }) => frames === 1).length} of ${results.length}`,
    ...swings.map((swing) => `${results.filter((each) => each.swing === swing && each.isParried).length} of ${trials}`),
  ];
}

const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);
const server = await serve({ after: (stop) => process.on("exit", () => stop()) }, temporaryFolder(), [
  "--admin-key",
  key,
]);
await Promise.all(swings.map(async (swing) => (swing.windUp = await windUpOf(server, swing))));
const parryColumns = swings.map(({ state, windUp }) => `Parries of ${state} (${windUp.toFixed(2)} s)`);
printRow(["Round trip", "From a press to seeing it", "In the next frame", ...parryColumns]);
printRow(Array(3 + swings.length).fill("---"));
for (const roundTrip of roundTrips) printRow(await measure(server, roundTrip));
await server.stop();
