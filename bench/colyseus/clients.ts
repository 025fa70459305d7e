import { setTimeout as sleep } from "node:timers/promises";
import { Client, type Room } from "@colyseus/sdk";
import { fail } from "./fail.ts";
import { FULL_MOVE, INPUT_BYTES, INPUT_MESSAGE, ROOM_NAME, TICK_RATE, writeInput } from "./input.ts";
import { Arena, STEPS_PER_TURN } from "./state.ts";

const USAGE = "usage: clients.ts PORT MATCHES CLIENTS SECONDS";
const PHASES = 16;
const PHASE_MS = 1000 / TICK_RATE / PHASES;
const YAW_STEPS_PER_INPUT = 4;
const JOIN_TIMEOUT_MS = 60_000;

const totals = { inputs: 0, snapshots: 0 };
const bytes = Buffer.alloc(INPUT_BYTES);

function watch(room: Room): Room {
  room.reconnection.enabled = false;
  room.onStateChange(() => totals.snapshots++);
  room.onError((code, message) => fail(`a room reported error ${code}: ${message}`));
  room.onLeave((code) => fail(`a client was disconnected with code ${code}`));
  return room;
}

async function joinMatch(client: Client, size: number): Promise<Room[]> {
  const rooms = [watch(await client.create(ROOM_NAME, {}, Arena))];
  while (rooms.length < size) rooms.push(watch(await client.joinById(rooms[0].roomId, {}, Arena)));
  return rooms;
}

/** Runs in a circle, so that x, z and yaw all keep changing and stay in range. */
function sendInput(room: Room, frame: number): void {
  const yaw = (frame * YAW_STEPS_PER_INPUT) % STEPS_PER_TURN;
  const angle = (2 * Math.PI * yaw) / STEPS_PER_TURN;
  const moveX = Math.round(FULL_MOVE * Math.sin(angle));
  const moveZ = Math.round(FULL_MOVE * Math.cos(angle));
  writeInput({ moveX, moveZ, yaw }, bytes);
  room.sendBytes(INPUT_MESSAGE, bytes);
  totals.inputs++;
}

/** Slots are due by the time since the start, so a late timer delays inputs but loses none. */
function play(rooms: Room[]): void {
  const start = performance.now();
  let slot = 0;
  setInterval(() => {
    for (const due = (performance.now() - start) / PHASE_MS; slot <= due; slot++) {
      const frame = Math.floor(slot / PHASES);
      for (let i = slot % PHASES; i < rooms.length; i += PHASES) sendInput(rooms[i], frame + i);
    }
  }, 1);
}

async function main(args: number[]): Promise<void> {
  if (args.length !== 4 || !args.every((arg) => Number.isInteger(arg) && arg > 0)) fail(USAGE);
  const [port, matches, clients, seconds] = args;

  const client = new Client(`ws://127.0.0.1:${port}`);
  const deadline = setTimeout(() => fail("timed out joining the rooms"), JOIN_TIMEOUT_MS);
  const rooms: Room[] = [];
  for (let match = 0; match < matches; match++) {
    rooms.push(...(await joinMatch(client, clients).catch((error: Error) => fail(`cannot join: ${error.message}`))));
  }
  clearTimeout(deadline);

  totals.snapshots = 0;
  play(rooms);
  console.log("playing");
  await sleep(seconds * 1000);
  if (totals.snapshots === 0) fail("no patch arrived");
  process.stdout.write(`${JSON.stringify(totals)}\n`, () => process.exit(0));
}

await main(process.argv.slice(2).map(Number)).catch(fail);
