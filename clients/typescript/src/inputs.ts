// Writes the Inputs message of docs/reference/packed.md.

import { BitWriter } from "./bits.js";
import type { Triple } from "./world.js";

const inputsKind = 1;
const turn = 65_536;

/** One tick's controls, in the units of the protocol. */
export interface InputFrame {
  tick: number;
  moveX: number;
  moveZ: number;
  held: number;
  pressed: number;
  aimYaw: number;
  aimPitch: number;
  rewind: number;
  /** In millimetres. */
  point: Triple | null;
  target: number;
}

const blankFrame: InputFrame = {
  tick: 0,
  moveX: 0,
  moveZ: 0,
  held: 0,
  pressed: 0,
  aimYaw: 0,
  aimPitch: 0,
  rewind: 0,
  point: null,
  target: 0,
};

export interface Inputs {
  epoch: number;
  snapshotAck: number;
  eventAck: number;
  /** In milliseconds. */
  sentAt: number;
  frames: InputFrame[];
}

function writeCursor(bits: BitWriter, { point, target }: InputFrame, last: InputFrame): void {
  bits.u(2, target);
  bits.flag(point !== null);
  for (const [axis, value] of point?.entries() ?? []) bits.s(7, value - (last.point?.[axis] ?? 0));
}

function writeFrame(bits: BitWriter, frame: InputFrame, last: InputFrame): void {
  const gap = frame.tick - last.tick - 1;
  const moves = frame.moveX !== last.moveX || frame.moveZ !== last.moveZ;
  const holds = frame.held !== last.held;
  const presses = frame.pressed !== 0;
  const aims = frame.aimYaw !== last.aimYaw || frame.aimPitch !== last.aimPitch;
  const rewinds = frame.rewind !== last.rewind;
  const points = frame.target !== last.target || [0, 1, 2].some((axis) => frame.point?.[axis] !== last.point?.[axis]);
  if (!bits.flag(gap !== 0 || moves || holds || presses || aims || rewinds || points)) return;
  bits.s(0, gap);
  if (bits.flag(moves)) for (const axis of [frame.moveX, frame.moveZ]) bits.s(12, axis);
  if (bits.flag(holds)) bits.u(3, frame.held);
  if (bits.flag(presses)) bits.u(3, frame.pressed);
  if (bits.flag(aims)) {
    bits.s(7, ((frame.aimYaw - last.aimYaw + turn / 2) & (turn - 1)) - turn / 2);
    bits.s(7, frame.aimPitch - last.aimPitch);
  }
  if (bits.flag(rewinds)) bits.u(2, frame.rewind);
  if (bits.flag(points)) writeCursor(bits, frame, last);
}

export function encodeInputs({ epoch, snapshotAck, eventAck, sentAt, frames }: Inputs): Uint8Array {
  const bits = new BitWriter(inputsKind);
  bits.u(0, epoch);
  bits.u(14, snapshotAck);
  bits.u(8, eventAck);
  bits.flag(true);
  bits.u(16, Math.floor(sentAt) & 0xffff);
  bits.u(2, frames.length);
  let last = { ...blankFrame, tick: snapshotAck };
  for (const frame of frames) {
    writeFrame(bits, frame, last);
    last = frame;
  }
  return bits.finish();
}
