export const ROOM_NAME = "arena";
export const TICK_RATE = 60;

/** A number, which is shorter on the wire and cheaper to decode than a name. */
export const INPUT_MESSAGE = 0;
export const INPUT_BYTES = 4;
export const FULL_MOVE = 127;

export interface Input {
  /** From -FULL_MOVE to FULL_MOVE. */
  moveX: number;
  moveZ: number;
  /** In 1/1024 turn. */
  yaw: number;
}

export function writeInput(input: Input, bytes: Buffer): void {
  bytes.writeInt8(input.moveX, 0);
  bytes.writeInt8(input.moveZ, 1);
  bytes.writeUInt16LE(input.yaw, 2);
}

export function readInput(bytes: Buffer, input: Input): void {
  input.moveX = bytes.readInt8(0);
  input.moveZ = bytes.readInt8(1);
  input.yaw = bytes.readUInt16LE(2);
}
