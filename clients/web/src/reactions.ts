import { EventKind, type GameEvent, ProjectileKind } from "@riposte/client";
import { Vector3 } from "three";

import type { Cast } from "./cast.js";
import type { Orbit } from "./orbit.js";
import type { Sparks } from "./sparks.js";

/** In the order of the protocol's reasons. */
const refusals = [
  "",
  "",
  "not ready",
  "cannot pay",
  "no ammunition",
  "not from here",
  "not now",
  "not now",
  "wrong weapon",
  "no target",
  "out of range",
  "stunned",
  "silenced",
  "rooted",
  "no item",
  "full",
];

/** Shows events, each when the picture reaches its tick. */
export class Reactions {
  private waiting: GameEvent[] = [];
  /** Where each hitscan of this tick last was. */
  private readonly beams = new Map<number, Vector3>();

  constructor(
    private readonly sparks: Sparks,
    private readonly orbit: Orbit,
  ) {}

  /** A hidden tab draws nothing, so only the latest are kept. */
  add(event: GameEvent): void {
    if (this.waiting.push(event) > 2000) this.waiting = this.waiting.slice(-500);
  }

  clear(): void {
    this.waiting = [];
  }

  play(tick: number, cast: Cast, self: number): void {
    const due = this.waiting.findIndex((event) => event.tick > Math.ceil(tick));
    for (const event of this.waiting.splice(0, due < 0 ? Infinity : due)) {
      if (event.contact) this.showContact(event, event.contact, cast, self);
      else this.showOnUnit(event, cast);
    }
    this.beams.clear();
  }

  private showContact(event: GameEvent, contact: NonNullable<GameEvent["contact"]>, cast: Cast, self: number): void {
    const at = new Vector3(contact.x, contact.y, contact.z).divideScalar(1000);
    const outward = new Vector3(contact.normalX, contact.normalY, contact.normalZ).divideScalar(1000);
    const projectile = event.projectile > 0 ? cast.pack.ids.projectiles.at(event.projectile - 1) : undefined;
    if (event.kind === EventKind.Hit) {
      this.sparks.burst(at, outward, "#ffb347", event.crit ? 30 : 16);
      const colour = event.other === self ? "var(--bad)" : event.crit ? "var(--gold)" : "var(--ink)";
      this.sparks.say(`${event.amount}${event.crit ? "!" : ""}`, at, colour);
      cast.figure(event.other)?.hurt();
      if (event.other === self || event.unit === self) this.orbit.shake(event.other === self ? 0.7 : 0.3);
    } else if (event.kind === EventKind.Guard || event.kind === EventKind.Parry) {
      this.sparks.burst(at, outward, "#8fd0ff", 14);
      this.sparks.say(event.kind === EventKind.Guard ? "guarded" : "parried", at, "var(--cool)");
    } else if (projectile) {
      const colour = cast.pack.colour("projectiles", projectile.id);
      const from = this.beams.get(event.thing);
      if (from) this.sparks.beam(from, at, colour);
      if (projectile.kind === ProjectileKind.Hitscan) this.beams.set(event.thing, at);
      this.sparks.burst(at, outward, colour, event.kind === EventKind.Impact ? 8 : 3);
    }
  }

  private showOnUnit(event: GameEvent, cast: Cast): void {
    const isOnBearer = event.kind === EventKind.Damage || event.kind === EventKind.Heal;
    const figure = cast.figure(isOnBearer ? event.other : event.unit);
    if (!figure) return;
    const chest = new Vector3(0, 0.75 * figure.height, 0).add(figure.position);
    if (isOnBearer) {
      const heals = event.kind === EventKind.Heal;
      this.sparks.say(`${heals ? "+" : ""}${event.amount}`, chest, heals ? "var(--good)" : "var(--gold)");
    } else if (event.kind === EventKind.Refusal && refusals[event.from]) {
      this.sparks.say(refusals[event.from], chest, "var(--dim)");
    } else if (event.kind === EventKind.GuardBreak) {
      this.sparks.say("guard broken", chest, "var(--gold)");
    } else if ([EventKind.Spawn, EventKind.Respawn, EventKind.Death].includes(event.kind)) {
      this.sparks.burst(chest, new Vector3(0, 0.6, 0), "#c9d6ff", 24);
    } else if (event.kind === EventKind.Cue) {
      const strength = Number(cast.pack.cell("cues", "client_shake", { name: cast.pack.ids.cues[event.subject] }));
      if (strength > 0) this.orbit.shake(Math.min(2, strength) / (1 + chest.distanceTo(this.orbit.focus) / 6));
    }
  }
}
