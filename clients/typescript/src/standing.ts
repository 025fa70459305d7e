import type { Epoch } from "./epoch.js";
import { VariableScope } from "./generated/riposte/proto/variable-scope.js";
import type { ZoneKind } from "./generated/riposte/proto/zone-kind.js";
import { encodeChoose, type Loadout } from "./messages.js";
import { findById, type Triple, type Unit } from "./world.js";

/** Values of variables are in ten-thousandths. */
const whole = 10_000;
/** The tags that have a bit in a unit's `tags`. */
const maskedTags = 64;
/** The server holds a zone's scale to this. */
const greatestScale = 1000;

/** One cylinder or box of a zone, in metres and degrees. */
export interface Zone {
  id: string;
  shape: ZoneKind;
  /** The middle of its underside. */
  base: Triple;
  yaw: number;
  /** Its width, height and depth, with the scale applied. */
  size: Triple;
  /** Undefined if its variable belongs to another mode. The size is then the pack's. */
  scale: number | undefined;
}

/** From 1, or 0 if the list has no such id. */
const numberOf = (id: string, list: { id: string }[]): number => list.findIndex((each) => each.id === id) + 1;

function valueAmong(held: { variable: number; value: number }[] | undefined, variable: number): number | undefined {
  const found = held?.find((each) => each.variable === variable);
  return found && found.value / whole;
}

/**
 * What a mode's rules have made of an epoch's newest world, by the ids of the pack. A variable is undefined if this
 * client is not sent that value, or the pack has no such variable in that scope.
 */
export class Standing {
  /** An `Epoch` makes it. */
  constructor(private readonly epoch: Epoch) {}

  matchVariable(id: string): number | undefined {
    return this.onBoard(this.variableNumber(id, VariableScope.Match), 0);
  }

  teamVariable(id: string, team: number): number | undefined {
    const { own, ownUnit } = this.epoch;
    const variable = this.variableNumber(id, VariableScope.Team);
    return this.onBoard(variable, team) ?? (ownUnit?.team === team ? valueAmong(own?.variables, variable) : undefined);
  }

  unitVariable(id: string, unit: number): number | undefined {
    const { own, world } = this.epoch;
    const variable = this.variableNumber(id, VariableScope.Unit);
    const shown = valueAmong(findById(world.units, unit)?.variables, variable);
    return shown ?? (own?.unit === unit ? valueAmong(own.variables, variable) : undefined);
  }

  /** Undefined unless the timer is running. It counts from `tick`, such as a picture's, or else the newest world's. */
  secondsLeft(timer: string, tick = this.epoch.world.tick): number | undefined {
    const { description, welcome, world } = this.epoch;
    const number = numberOf(timer, description.timers);
    const running = world.scoreboard.timers.find((each) => each.timer === number);
    return running && Math.max(0, running.ends - tick) / welcome.tickRate;
  }

  /** From 1. In the pause between two rounds, it is the one that has ended. */
  get round(): number {
    return this.epoch.world.scoreboard.roundsPlayed + 1;
  }

  hasTag(unit: Unit, tag: string): boolean {
    const index = this.epoch.description.tags.indexOf(tag);
    if (index >= maskedTags) return unit.moreTags.some((each) => each.tag === index);
    return index >= 0 && ((unit.tags >> BigInt(index)) & 1n) === 1n;
  }

  /** Those of the match's arena, always in the same order. */
  get zones(): Zone[] {
    const { description, arena } = this.epoch;
    return (arena?.zones ?? []).map(({ zone, shape, base, yaw, size, scale: variable }) => {
      const given = variable === 0 ? 1 : this.onBoard(variable, 0);
      const scale = Math.max(0, Math.min(greatestScale, given ?? 1));
      return {
        id: description.zones[zone - 1],
        shape,
        base: [base.x, base.y, base.z],
        yaw,
        size: [size.x * scale, size.y, size.z * scale],
        scale: given === undefined ? undefined : scale,
      };
    });
  }

  /** Those that the match's mode offers. */
  get loadouts(): Loadout[] {
    const { description, welcome } = this.epoch;
    return description.loadouts.filter(({ modes }) => modes.includes(welcome.mode));
  }

  /** The one that the player's unit has taken up, if any. */
  get loadout(): Loadout | undefined {
    return this.epoch.description.loadouts[(this.epoch.own?.loadout ?? 0) - 1];
  }

  /** The one that the player has chosen and waits for, if any. */
  get nextLoadout(): Loadout | undefined {
    return this.epoch.description.loadouts[(this.epoch.own?.nextLoadout ?? 0) - 1];
  }

  /** The message that asks for a loadout. It throws if the match offers none of that id. */
  chooseMessage(loadout: string): Uint8Array {
    const { description, welcome } = this.epoch;
    const offered = this.loadouts.map(({ id }) => id);
    if (!offered.includes(loadout)) {
      throw new RangeError(`this match has no loadout "${loadout}"; it offers ${offered.join(", ") || "none"}`);
    }
    return encodeChoose(welcome.epoch, numberOf(loadout, description.loadouts));
  }

  private variableNumber(id: string, scope: VariableScope): number {
    return this.epoch.description.variables.findIndex((each) => each.id === id && each.scope === scope) + 1;
  }

  private onBoard(variable: number, owner: number): number | undefined {
    const found = this.epoch.world.scoreboard.variables.find(
      (each) => each.variable === variable && each.owner === owner,
    );
    return found && found.value / whole;
  }
}
