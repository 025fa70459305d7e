import { aimSteps, type Machine, type Scoreboard, type Thing, type Unit, type World, yawSteps } from "./world.js";

// The bit-packed deltas that docs/reference/protocol.md specifies.
// An object's fields are evaluated, and so read, in order.

const latestTime = 2 ** 40;

class Bits {
  private at = 0;

  constructor(private readonly bytes: ArrayLike<number>) {}

  flag(): boolean {
    if (this.at >= 8 * this.bytes.length) throw new Error("a delta is cut short");
    return ((this.bytes[this.at >> 3] >> (this.at++ & 7)) & 1) === 1;
  }

  /** Its values pass 32 bits, so it adds where it could shift. */
  u(order: number): number {
    let width = order;
    while (!this.flag()) if (++width > 48) throw new Error("a delta is malformed");
    let value = 2 ** width - 2 ** order;
    for (let bit = 0; bit < width; ++bit) if (this.flag()) value += 2 ** bit;
    return value;
  }

  s(order: number): number {
    const value = this.u(order);
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  list<Item>(order: number, read: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.u(order); left > 0; --left) items.push(read());
    return items;
  }
}

function readMachine(bits: Bits, machine: Machine): void {
  if (bits.flag()) {
    const code = bits.u(3);
    machine.running = code > 0;
    machine.state = Math.max(0, code - 1);
  }
  machine.entries = (machine.entries + bits.u(0)) % 256;
  if (bits.flag()) machine.speed = bits.u(14);
  machine.time = bits.flag() ? bits.u(2) * machine.speed : bits.u(14);
}

function readUnit(bits: Bits, unit: Unit): void {
  if (bits.flag()) {
    unit.x += bits.s(7);
    unit.z += bits.s(7);
  }
  if (bits.flag()) unit.yaw = (unit.yaw + bits.s(4)) & (yawSteps - 1);
  const mask = bits.u(0);
  if (mask & 2) unit.hp += bits.s(6);
  if (mask & 4) Object.assign(unit, { y: unit.y + bits.s(7), grounded: bits.flag(), stoop: unit.stoop + bits.s(0) });
  if (mask & 8) {
    unit.aimYaw = (unit.aimYaw + bits.s(6)) & (aimSteps - 1);
    unit.aimPitch += bits.s(6);
  }
  if (mask & 16) Object.assign(unit, { type: bits.u(3), team: bits.u(3), seat: bits.u(3) });
  if (mask & 128) Object.assign(unit, { switches: bits.u(3), lock: bits.u(3) });
  for (const [layer, bit] of [1, 32, 64].entries()) if (mask & bit) readMachine(bits, unit.machines[layer]);
  if (mask & 256) {
    unit.shield = bits.u(6);
    unit.effects = bits.list(0, () => ({ effect: bits.u(3), stacks: bits.u(0), ends: bits.u(14) }));
  }
  if (mask & 512) {
    Object.assign(unit, { hpBonus: bits.s(0), levelsGained: bits.u(0), weapon: bits.u(3), master: bits.u(0) });
  }
  if (mask & 1024) unit.tags = BigInt(bits.u(3)) | (BigInt(bits.u(0)) << 32n);
}

function readThing(bits: Bits, thing: Thing): void {
  for (const field of ["position", "velocity"] as const) {
    const [x, y, z] = thing[field];
    if (bits.flag()) thing[field] = [x + bits.s(7), y + bits.s(7), z + bits.s(7)];
  }
  if (bits.flag()) {
    Object.assign(thing, { stage: bits.u(3), type: bits.u(3), owner: bits.u(3), team: bits.u(3), count: bits.u(3) });
  }
}

function readScoreboard(bits: Bits): Scoreboard {
  const next = (): number => bits.u(3);
  const [phase, ends, wave, winner] = [next(), next(), next(), next()];
  return {
    phase,
    ends,
    wave,
    winner: winner === 0 ? null : winner - 1,
    scores: bits.list(3, () => ({ team: next(), points: next() })),
    figures: bits.list(3, () => ({
      unit: next(),
      kills: next(),
      deaths: next(),
      hits: next(),
      guards: next(),
      damageDealt: next(),
      damageTaken: next(),
    })),
  };
}

function newUnit(id: number): Unit {
  return {
    id,
    type: 0,
    team: 0,
    seat: 0,
    x: 0,
    y: 0,
    z: 0,
    yaw: 0,
    aimYaw: 0,
    aimPitch: 0,
    hp: 0,
    grounded: true,
    stoop: 0,
    switches: 0,
    lock: 0,
    hpBonus: 0,
    levelsGained: 0,
    weapon: 0,
    master: 0,
    shield: 0,
    effects: [],
    tags: 0n,
    machines: [0, 1, 2].map(() => ({ running: false, state: 0, entries: 0, time: 0, speed: 0 })),
  };
}

function newThing(id: number): Thing {
  return { id, stage: 0, type: 0, owner: 0, team: 0, count: 0, position: [0, 0, 0], velocity: [0, 0, 0] };
}

/** `predicted` are copies of the baseline's, which it changes. */
function readList<Item extends { id: number }>(
  bits: Bits,
  predicted: Item[],
  create: (id: number) => Item,
  readChanges: (bits: Bits, item: Item) => void,
): Item[] {
  let place = -1;
  const gone = new Set(bits.list(0, () => (place += 1 + bits.u(0))));
  const staying = predicted.filter((_, each) => !gone.has(each));
  for (const item of staying) if (bits.flag()) readChanges(bits, item);
  let id = 0;
  const arrivals = bits.list(0, () => {
    const item = create((id += 1 + bits.u(0)));
    readChanges(bits, item);
    return item;
  });
  return staying.concat(arrivals).sort((first, second) => first.id - second.id);
}

/** It throws if the bytes are no delta. */
export function decodeDelta(baseline: World, tick: number, bytes: ArrayLike<number>): World {
  const bits = new Bits(bytes);
  const predict = (machine: Machine): Machine => ({
    ...machine,
    time: Math.min(latestTime, machine.time + machine.speed * (tick - baseline.tick)),
  });
  const units = baseline.units.map((unit) => ({ ...unit, machines: unit.machines.map(predict) }));
  return {
    tick,
    units: readList(bits, units, newUnit, readUnit),
    scoreboard: bits.flag() ? readScoreboard(bits) : baseline.scoreboard,
    things: bits.flag()
      ? readList(
          bits,
          baseline.things.map((thing) => ({ ...thing })),
          newThing,
          readThing,
        )
      : baseline.things,
  };
}
