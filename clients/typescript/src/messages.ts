// The messages that are FlatBuffers.

import { Builder, ByteBuffer } from "flatbuffers";

import type { Action } from "./generated/riposte/proto/action.js";
import { ChooseT } from "./generated/riposte/proto/choose.js";
import { ClientBody } from "./generated/riposte/proto/client-body.js";
import { ClientMessageT } from "./generated/riposte/proto/client-message.js";
import type { ContentT } from "./generated/riposte/proto/content.js";
import { CustomMessageT } from "./generated/riposte/proto/custom-message.js";
import type { DescriptionT } from "./generated/riposte/proto/description.js";
import type { ErrorT } from "./generated/riposte/proto/error.js";
import type { GoodbyeT } from "./generated/riposte/proto/goodbye.js";
import { JoinT } from "./generated/riposte/proto/join.js";
import { LeaveT } from "./generated/riposte/proto/leave.js";
import type { MessageTarget } from "./generated/riposte/proto/message-target.js";
import { PlaybackControlT } from "./generated/riposte/proto/playback-control.js";
import type { PlaybackT } from "./generated/riposte/proto/playback.js";
import type { RosterT } from "./generated/riposte/proto/roster.js";
import type { SeatT } from "./generated/riposte/proto/seat.js";
import { ServerBody } from "./generated/riposte/proto/server-body.js";
import { ServerMessage as Root } from "./generated/riposte/proto/server-message.js";
import type { TimelineT } from "./generated/riposte/proto/timeline.js";
import type { WelcomeT } from "./generated/riposte/proto/welcome.js";

const protocolVersion = 2;
const mostCustomMessageBytes = 512;

/** Every other 64-bit number that this client reads fits a `number`. */
const hashes = ["packHash", "hash", "content"] as const;

/** A schema's table as plain data. An absent text is empty. */
type Plain<T> = T extends bigint
  ? number
  : T extends string | Uint8Array
    ? string
    : T extends (infer Item)[]
      ? Plain<Item>[]
      : T extends object
        ? {
            [Key in Exclude<keyof T, "pack">]: Key extends (typeof hashes)[number]
              ? bigint
              : T[Key] extends Uint8Array
                ? Uint8Array
                : Plain<NonNullable<T[Key]>>;
          }
        : T;

export type ContentMessage = Plain<ContentT>;
export type CustomMessage = Plain<CustomMessageT>;
export type Description = Plain<DescriptionT>;
export type Arena = Description["arenas"][number];
export type Solid = Arena["solids"][number];
export type Loadout = Description["loadouts"][number];
export type Playback = Plain<PlaybackT>;
export type Seat = Plain<SeatT>;
export type Timeline = Plain<TimelineT>;
export type Welcome = Plain<WelcomeT>;
type FullJoin = Partial<Omit<Plain<JoinT>, "version" | "udp">>;
/** The session fills in the rest. */
export type Join = Omit<FullJoin, "content" | "predict">;

export type ServerMessage =
  | { kind: "Content"; body: ContentMessage }
  | { kind: "Welcome"; body: Welcome }
  | { kind: "Error"; body: Plain<ErrorT> }
  | { kind: "Goodbye"; body: Plain<GoodbyeT> }
  | { kind: "Roster"; body: Plain<RosterT> }
  | { kind: "Timeline"; body: Timeline }
  | { kind: "CustomMessage"; body: CustomMessage }
  | { kind: "Playback"; body: Playback };

function plain(value: unknown, key = ""): unknown {
  if (value === null) return "";
  if (typeof value === "bigint") return hashes.some((name) => name === key) ? value : Number(value);
  if (Array.isArray(value)) return value.map((item) => plain(item));
  if (typeof value !== "object" || value instanceof Uint8Array) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, plain(field, name)]));
}

/** JavaScript's FlatBuffers has no verifier. This keeps a damaged length or offset from reading on for ever. */
class CheckedBuffer extends ByteBuffer {
  private readsLeft = 16 * this.capacity();

  override readUint8(offset: number): number {
    this.check(offset, 1);
    return super.readUint8(offset);
  }

  override readInt32(offset: number): number {
    this.check(offset, 4);
    return super.readInt32(offset);
  }

  private check(offset: number, size: number): void {
    if (offset < 0 || offset + size > this.capacity() || --this.readsLeft < 0) {
      throw new Error("the message is not a valid ServerMessage");
    }
  }
}

/** Null for a kind from a later release. It throws if the bytes are no message. */
export function decode(bytes: Uint8Array): ServerMessage | null {
  const buffer = new CheckedBuffer(bytes);
  if (!Root.bufferHasIdentifier(buffer)) throw new Error("the message is not a ServerMessage");
  const { bodyType, body } = Root.getRootAsServerMessage(buffer).unpack();
  return body && ({ kind: ServerBody[bodyType], body: plain(body) } as ServerMessage);
}

function encode(kind: ClientBody, body: ClientMessageT["body"]): Uint8Array {
  const builder = new Builder(256);
  builder.finish(new ClientMessageT(kind, body).pack(builder), "RPCL");
  return builder.asUint8Array();
}

export function encodeJoin(join: FullJoin): Uint8Array {
  const { name, unit, match, token, spectate, epoch, content, predict, takeOver, atTick, againstAi } = join;
  return encode(
    ClientBody.Join,
    new JoinT(
      protocolVersion,
      name,
      unit,
      match,
      token,
      spectate,
      false,
      epoch,
      content,
      predict,
      takeOver,
      atTick,
      againstAi,
    ),
  );
}

export function encodeLeave(): Uint8Array {
  return encode(ClientBody.Leave, new LeaveT());
}

export function encodeChoose(epoch: number, loadout: number): Uint8Array {
  return encode(ClientBody.Choose, new ChooseT(epoch, loadout));
}

/** It throws if the text is too long. `seat` is only for that target. */
export function encodeCustomMessage(target: MessageTarget, text: string, seat = 0): Uint8Array {
  // This also mends a broken surrogate pair, which the server would refuse.
  const bytes = new TextEncoder().encode(text);
  if (bytes.length > mostCustomMessageBytes) {
    throw new RangeError(`a custom message has at most ${mostCustomMessageBytes} bytes, and this has ${bytes.length}`);
  }
  return encode(ClientBody.CustomMessage, new CustomMessageT(target, seat, bytes));
}

export function encodeControl(action: Action, value: number): Uint8Array {
  return encode(ClientBody.PlaybackControl, new PlaybackControlT(action, value));
}
