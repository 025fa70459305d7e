import { bindEvent, bindOwn, bindScoreboard, bindThing, bindUnit, type EventFields } from "./generated/fields.js";
import { EventKind } from "./generated/riposte/proto/event-kind.js";
import type { ContentMessage, Description } from "./messages.js";
import type { CodedWorld } from "./snapshot.js";
import { readTable, type Row, type Table } from "./table.js";
import { type GameEvent, type Own, Stage, type Thing, type Unit, type World } from "./world.js";

export const kindsWithContact = [EventKind.Hit, EventKind.Guard, EventKind.Parry, EventKind.Launch, EventKind.Impact];

export function eventOf(tick: number, { point, normal, ...fields }: EventFields): GameEvent {
  const [[x, y, z], [normalX, normalY, normalZ]] = [point, normal];
  const hasContact = kindsWithContact.includes(fields.kind) || [...point, ...normal].some((value) => value !== 0);
  return { tick, ...fields, contact: hasContact ? { x, y, z, normalX, normalY, normalZ } : null };
}

function covers(ids: Description, { units, things }: World): boolean {
  return (
    units.every(
      (unit) =>
        unit.type < ids.unitTypes.length &&
        unit.weapon <= ids.items.length &&
        unit.attachment <= ids.attachments.length &&
        unit.machines.every((machine) => machine.state < ids.states.length) &&
        unit.effects.every(({ effect }) => effect - 1 in ids.effects),
    ) && things.every((thing) => thing.type - 1 in (thing.stage === Stage.Pickup ? ids.items : ids.projectiles))
  );
}

/** What stays the same through a match. It turns rows of the server's table into the records that this client knows. */
export class Content {
  readonly description: Description;
  readonly table: Table;
  private readonly read;

  /** It throws if the table of fields is malformed. */
  constructor({ description, fields }: ContentMessage) {
    if (!description.states) throw new Error("the content has no description");
    const table = readTable(Uint8Array.from(fields));
    this.description = description;
    this.table = table;
    this.read = {
      unit: bindUnit(table.unit),
      thing: bindThing(table.thing),
      scoreboard: bindScoreboard(table.scoreboard),
      own: bindOwn(table.own),
      event: bindEvent(table.event),
    };
  }

  /** It throws if the world has an index that is outside the description. */
  world({ tick, units, things, scoreboard }: CodedWorld): World {
    const board = this.read.scoreboard(scoreboard);
    const world = {
      tick,
      units: units.map(({ id, row }) => this.unit(id, row)),
      things: things.map(({ id, row }) => this.thing(id, row)),
      scoreboard: { ...board, winner: board.winner === 0 ? null : board.winner - 1 },
    };
    if (!covers(this.description, world)) throw new Error("a snapshot names something that the pack does not have");
    return world;
  }

  unit(id: number, row = this.table.unit.blank): Unit {
    const fields = this.read.unit(row);
    return { id, ...fields, tags: BigInt(fields.tags[0]) | (BigInt(fields.tags[1]) << 32n) };
  }

  thing(id: number, row = this.table.thing.blank): Thing {
    return { id, ...this.read.thing(row) };
  }

  own(row: Row): Own {
    return this.read.own(row);
  }

  eventFields(row = this.table.event.blank): EventFields {
    return this.read.event(row);
  }
}
