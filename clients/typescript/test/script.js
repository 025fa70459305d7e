// Writes a server's messages and reads a client's, straight from the specification and with none of the SDK's code.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { root, temporaryFolder } from "../../testing/riposte.js";

const folder = temporaryFolder();
const flatc = (...words) => execFileSync("flatc", ["-o", folder, ...words]);

/** Codes, as text of ones and zeros in the order that they are read. */
export const flag = (isSet) => (isSet ? "1" : "0");
export const s = (order, value) => u(order, value < 0 ? -2 * value - 1 : 2 * value);
export function u(order, value) {
  const digits = [...(value + 2 ** order).toString(2).slice(1)];
  return `${"0".repeat(digits.length - order)}1${digits.reverse().join("")}`;
}
export function text(words) {
  const bytes = [...Buffer.from(words)];
  return [u(3, bytes.length), bytes.map((byte) => [...byte.toString(2).padStart(8, "0")].reverse())];
}

function bytesOf(...codes) {
  const eights =
    codes
      .flat(Infinity)
      .join("")
      .match(/.{1,8}/g) ?? [];
  return eights.map((eight) => parseInt([...eight].reverse().join(""), 2));
}

export const packed = (kind, ...codes) => Uint8Array.from([kind, ...bytesOf(codes)]);

export function flat(kind, body) {
  writeFileSync(join(folder, "message.json"), JSON.stringify({ body_type: kind, body }));
  flatc("--binary", join(root, "proto/server.fbs"), join(folder, "message.json"));
  return Uint8Array.from(readFileSync(join(folder, "message.bin")));
}

export function readJoin(bytes) {
  writeFileSync(join(folder, "join.bin"), bytes);
  flatc("--json", "--strict-json", "--defaults-json", join(root, "proto/client.fbs"), "--", join(folder, "join.bin"));
  return JSON.parse(readFileSync(join(folder, "join.json"), "utf8")).body;
}

export const Record = { unit: 0, thing: 1, scoreboard: 2, own: 3, event: 4 };
export const Code = { change: 0, turn: 1, value: 2, clock: 3, list: 4 };

/** Unless a field says otherwise, it is a unit's, in group 0, and is coded as its value with order 0. */
export function content(fields = [], hash = 5, buttons = ["light", "roll"]) {
  const rows = fields.map((field) => {
    const { name, record = 0, group = 0, code = Code.value, flagged, least = 0, most = 1000, initial = 0 } = field;
    const range = [least, most, initial].map((value) => s(0, value));
    return [text(name), u(1, record), u(2, group), u(1, code), u(2, 0), flag(flagged), range, u(0, field.width ?? 0)];
  });
  const states = [{ id: "idle", ticks: 100 }];
  const description = { buttons, unit_types: [{ id: "knight" }], states, effects: ["burn", "chill"] };
  return flat("Content", { hash, description, fields: bytesOf(u(6, fields.length), rows) });
}

export function welcome(more = {}) {
  const usual = { version: 2, epoch: 1, match: "m", tick_rate: 60, snapshot_interval: 2, seat: 1, token: "t" };
  return flat("Welcome", { ...usual, content: 5, ...more });
}

export const noEvents = [u(8, 1), u(1, 0)];
export const noChanges = u(3, 0);
export const sameList = [u(0, 0), u(1, 0)];

/** `events`, `scoreboard` and `units` are codes. */
export function snapshot({ epoch = 1, tick, back = 0, waiting, echo, frameAck, slack, ...parts }) {
  const { events = noEvents, scoreboard = noChanges, units = sameList, rest = [] } = parts;
  const given = (value, write) => (value === undefined ? flag(false) : [flag(true), write()]);
  return packed(
    1,
    [u(0, epoch), u(14, tick), u(2, back), flag(waiting)],
    given(echo, () => u(16, echo)),
    given(frameAck, () => s(3, frameAck - tick)),
    given(slack, () => [s(1, slack.ticks), u(0, frameAck - slack.frame)]),
    [events, scoreboard, flag(false), units, sameList, rest],
  );
}

export function readInputs(bytes) {
  const bits = [...bytes.subarray(1)].flatMap((byte) => [0, 1, 2, 3, 4, 5, 6, 7].map((bit) => (byte >> bit) & 1));
  const flag = () => bits.shift() === 1;
  const u = (order) => {
    const width = bits.splice(0, bits.indexOf(1) + 1).length - 1 + order;
    return bits.splice(0, width).reduce((sum, bit, place) => sum + bit * 2 ** place, 2 ** width - 2 ** order);
  };
  const s = (order) => ((value) => (value % 2 === 0 ? value / 2 : -(value + 1) / 2))(u(order));
  const inputs = {
    kind: bytes[0],
    epoch: u(0),
    snapshotAck: u(14),
    eventAck: u(8),
    sentAt: flag() && u(16),
    frames: [],
  };
  let last = { tick: inputs.snapshotAck, moveX: 0, moveZ: 0, held: 0, aimYaw: 0, aimPitch: 0, rewind: 0 };
  for (let left = u(2); left > 0; --left) {
    const frame = { ...last, tick: last.tick + 1, pressed: 0 };
    if (flag()) {
      frame.tick += s(0);
      if (flag()) [frame.moveX, frame.moveZ] = [s(12), s(12)];
      if (flag()) frame.held = u(3);
      if (flag()) frame.pressed = u(3);
      if (flag()) [frame.aimYaw, frame.aimPitch] = [(frame.aimYaw + s(7)) & 0xffff, frame.aimPitch + s(7)];
      if (flag()) frame.rewind = u(2);
      if (flag()) {
        frame.target = u(2);
        frame.point = flag() ? (last.point ?? [0, 0, 0]).map((old) => old + s(7)) : null;
      }
    }
    inputs.frames.push((last = frame));
  }
  return inputs;
}

export const still = { move: { x: 0, z: 0 }, aim: { yaw: 0, pitch: 0 }, held: 0 };

/** Gives whole numbers below `sides`. */
export function seededRoll(seed = 1) {
  return (sides) => (seed = (seed * 48_271) % 2_147_483_647) % sides;
}
