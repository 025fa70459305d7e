// node play_session.mjs MODULE FILE: what play_session.c does, with the WebAssembly file as it ships.
import { readFileSync } from "node:fs";

const [module, session] = process.argv.slice(2).map((path) => readFileSync(path));
const { exports: api } = new WebAssembly.Instance(new WebAssembly.Module(module), {});
api._initialize();

const room = 256;
const timedPlays = 5;
const entryBytes = 16;
const out = api.malloc(room * 256);
const start = api.malloc(session.length);
const controls = api.malloc(40);
new Uint8Array(api.memory.buffer).set(session, start);

let digest = 2166136261;
const counts = { units: 0, things: 0, events: 0, corrections: 0 };

function add(word) {
  digest = Math.imul(digest ^ word, 16777619);
  digest ^= digest >>> 15;
}
const addReal = (value) => add(Math.floor(value * 4096 + 0.37) | 0);

function addList(count, shape) {
  const memory = new DataView(api.memory.buffer);
  add(count);
  let at = out;
  for (const member of shape.repeat(Math.min(count, room))) {
    if (member === "d") addReal(memory.getFloat64(at, true));
    else add(memory.getUint32(at, true));
    at += member === "d" ? 8 : 4;
  }
  return count;
}

function addPicture(predictor) {
  counts.units += addList(api.riposte_units(predictor, out, room), "dddddddddwwwwddwwwwddwwwwwwwwwwwwww");
  counts.things += addList(api.riposte_things(predictor, out, room), "ddddddwwwwwwww");
  addList(api.riposte_own_unit(predictor, out, room), "ddwwwwww");
  addList(api.riposte_resources(predictor, out, room), "ddww");
  addList(api.riposte_skills(predictor, out, room), "wwwww");
  addList(api.riposte_items(predictor, out, room), "wwww");
  addList(api.riposte_cancel_windows(predictor, out, room), "ddwwww");
  while (api.riposte_take_event(predictor, out)) counts.events += addList(1, "dddddddwwwwwwwwwwwwww");
  while (api.riposte_take_correction(predictor, out)) counts.corrections += addList(1, "dwwwwwwwwwwwwww");
}

function errorOf(predictor) {
  const at = api.riposte_error(predictor);
  const memory = Buffer.from(api.memory.buffer);
  return memory.toString("utf8", at, memory.indexOf(0, at));
}

function play(digests) {
  const predictor = api.riposte_create();
  let ticks = 0;
  for (let at = 0, size; at < session.length; at += size) {
    const now = session.readDoubleLE(at);
    const isMessage = session.readUInt32LE(at + 8);
    size = session.readUInt32LE(at + 12);
    at += entryBytes;
    if (isMessage) {
      if (api.riposte_receive(predictor, start + at, size, now) < 0) throw new Error(errorOf(predictor));
      continue;
    }
    new Uint8Array(api.memory.buffer).copyWithin(controls, start + at, start + at + size);
    ticks += api.riposte_update(predictor, controls, now);
    const inputBytes = api.riposte_inputs(predictor, now, 1, out);
    const tick = api.riposte_draw(predictor, now);
    if (!digests) continue;
    new Uint8Array(api.memory.buffer, out, inputBytes).forEach((byte) => add(byte));
    addReal(tick);
    addPicture(predictor);
  }
  if (errorOf(predictor) !== "") throw new Error(errorOf(predictor));
  api.riposte_destroy(predictor);
  return ticks;
}

const ticks = play(true);
const counted = Object.entries(counts).map(([name, count]) => `${count} ${name}`);
console.log(`${ticks} ticks, ${counted.join(", ")}, digest ${(digest >>> 0).toString(16).padStart(8, "0")}`);
const began = process.cpuUsage();
for (let i = 0; i < timedPlays; ++i) play(false);
const { user, system } = process.cpuUsage(began);
console.log(`${((user + system) / timedPlays / ticks).toFixed(0)} microseconds a tick`);
