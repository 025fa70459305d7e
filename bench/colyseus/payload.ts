import { readFileSync } from "node:fs";
import { Decoder, Encoder } from "@colyseus/schema";
import { fail } from "./fail.ts";
import { Arena, Unit } from "./state.ts";

const FIELDS = ["x", "y", "z", "yaw", "hp", "state", "entries"] as const;
type Snapshot = Record<(typeof FIELDS)[number], number>[];

/** Above the most that a unit takes in a full state. An encoder that outgrows its buffer prints a warning. */
const BYTES_PER_UNIT = 64;

function apply(snapshot: Snapshot, arena: Arena): void {
  snapshot.forEach((values, i) => {
    const unit = arena.units[i];
    for (const field of FIELDS) if (unit[field] !== values[field]) unit[field] = values[field];
  });
}

function check(snapshot: Snapshot, arena: Arena, index: number): void {
  snapshot.forEach((values, i) => {
    for (const field of FIELDS) {
      const decoded = arena.units[i][field];
      if (decoded === undefined || decoded !== values[field]) {
        fail(`snapshot ${index}, unit ${i}: ${field} ${values[field]} was decoded as ${decoded}`);
      }
    }
  });
}

function meanPatchBytes(snapshots: Snapshot[]): number {
  const [first, ...rest] = snapshots;
  Encoder.BUFFER_SIZE += first.length * BYTES_PER_UNIT;
  const sent = new Arena();
  const received = new Arena();
  const encoder = new Encoder(sent);
  const decoder = new Decoder(received);

  for (const values of first) sent.units.push(new Unit(values));
  decoder.decode(encoder.encodeAll());
  encoder.discardChanges();
  check(first, received, 0);

  let bytes = 0;
  rest.forEach((snapshot, i) => {
    apply(snapshot, sent);
    const patch = encoder.encode();
    bytes += patch.length;
    decoder.decode(patch);
    encoder.discardChanges();
    check(snapshot, received, i + 1);
  });
  return bytes / rest.length;
}

function readSnapshots(path: string): Snapshot[] {
  const { snapshots } = JSON.parse(readFileSync(path, "utf8")) as { snapshots?: Snapshot[] };
  if (!Array.isArray(snapshots) || snapshots.length < 2) fail(`${path} needs at least two snapshots`);
  if (snapshots.some(({ length }) => length !== snapshots[0].length)) fail(`${path} changes its number of units`);
  return snapshots;
}

if (process.argv.length !== 3) fail("usage: payload.ts FILE");
try {
  console.log(JSON.stringify({ bytes: meanPatchBytes(readSnapshots(process.argv[2])) }));
} catch (error) {
  fail(error);
}
