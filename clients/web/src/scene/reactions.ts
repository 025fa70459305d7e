import {
  type Contact,
  DetachReason,
  EventKind,
  type GameEvent,
  ProjectileKind,
  Surface,
  Verdict,
} from "@riposte/client";
import { Vector3 } from "three";

import { inWords } from "../dom.js";
import type { Cast } from "./cast.js";
import type { Figure } from "./figure.js";
import type { Orbit } from "./orbit.js";
import { type Sounds, soundsFor } from "./sounds.js";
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
  "not now",
  "out of sight",
];

/** The kinds of event that are shown on their `other`. */
const kindsOnOther = [EventKind.Damage, EventKind.Heal, EventKind.PartBreak, EventKind.Detach];

const staleTicks = 120;

/** A hidden tab draws nothing, so only the latest are kept. */
function enqueue(queue: GameEvent[], event: GameEvent): void {
  if (queue.push(event) > 2000) queue.splice(0, 1500);
}

function pointOf({ x, y, z }: Contact): Vector3 {
  return new Vector3(x, y, z).divideScalar(1000);
}

function chestOf(figure: Figure): Vector3 {
  return new Vector3(0, 0.75 * figure.height, 0).add(figure.position);
}

/** Shows sparks and shakes as the picture has them, and numbers and words only once the server has confirmed them. */
export class Reactions {
  private readonly pictured: GameEvent[] = [];
  private readonly confirmed: GameEvent[] = [];
  /** Where each hitscan of this frame last was. */
  private readonly beams = new Map<number, Vector3>();

  constructor(
    private readonly sparks: Sparks,
    private readonly orbit: Orbit,
    private readonly sounds: Sounds,
  ) {}

  addPredicted(event: GameEvent, verdict: Verdict): void {
    if (verdict === Verdict.Predicted || verdict === Verdict.Unforeseen) enqueue(this.pictured, event);
  }

  addConfirmed(event: GameEvent): void {
    enqueue(this.confirmed, event);
  }

  clear(): void {
    this.pictured.length = this.confirmed.length = 0;
  }

  play(tick: number, cast: Cast, self: number): void {
    for (const event of this.pictured.splice(0)) {
      if (event.contact) this.showSparks(event, event.contact, cast, self);
      else this.showCue(event, cast);
      this.sound(event, tick, cast);
    }
    this.beams.clear();
    const due = this.confirmed.findIndex((event) => event.tick > Math.ceil(tick));
    for (const event of this.confirmed.splice(0, due < 0 ? Infinity : due)) {
      if (event.contact) this.showOutcome(event, pointOf(event.contact), cast, self);
      else this.showOnUnit(event, cast);
      if (event.kind === EventKind.Death) this.sound(event, tick, cast);
    }
  }

  /** What happened while the tab was hidden is not heard. */
  private sound(event: GameEvent, tick: number, cast: Cast): void {
    if (tick - event.tick > staleTicks) return;
    const figure = cast.figure(event.unit);
    const point = event.contact ? pointOf(event.contact) : figure?.position;
    if (point || event.unit === 0) this.sounds.play(soundsFor(event, cast.pack, figure?.unitType), point);
  }

  private showSparks(event: GameEvent, contact: Contact, cast: Cast, self: number): void {
    const at = pointOf(contact);
    const outward = new Vector3(contact.normalX, contact.normalY, contact.normalZ).divideScalar(1000);
    const projectile = event.projectile > 0 ? cast.pack.ids.projectiles.at(event.projectile - 1) : undefined;
    if (event.kind === EventKind.Hit) {
      this.sparks.burst(at, outward, "#ffb347", event.crit ? 30 : 16);
      const [attacker, victim] = [cast.figure(event.unit), cast.figure(event.other)];
      const way = attacker && victim && !projectile ? victim.position.clone().sub(attacker.position) : outward.negate();
      victim?.hurt();
      victim?.character?.strike(at, way);
      if (event.other === self || event.unit === self) this.orbit.shake(event.other === self ? 0.7 : 0.3);
    } else if (event.kind === EventKind.Guard || event.kind === EventKind.Parry) {
      this.sparks.burst(at, outward, "#8fd0ff", 14);
    } else if (projectile) {
      const colour = cast.pack.colour("projectiles", projectile.id);
      const from = this.beams.get(event.thing);
      if (from) this.sparks.beam(from, at, colour);
      if (projectile.kind === ProjectileKind.Hitscan) this.beams.set(event.thing, at);
      this.sparks.burst(at, outward, colour, event.kind === EventKind.Impact ? 8 : 3);
    }
  }

  private showCue({ unit, subject }: GameEvent, cast: Cast): void {
    const figure = cast.figure(unit);
    const strength = Number(cast.pack.cell("cues", "client_shake", { name: cast.pack.ids.cues[subject] }));
    if (!figure || !(strength > 0)) return;
    this.orbit.shake(Math.min(2, strength) / (1 + chestOf(figure).distanceTo(this.orbit.focus) / 6));
  }

  private showOutcome(event: GameEvent, at: Vector3, cast: Cast, self: number): void {
    if (event.kind === EventKind.Hit) {
      const colour = event.other === self ? "var(--bad)" : event.crit ? "var(--gold)" : "var(--ink)";
      const victim = cast.figure(event.other);
      const part = victim ? inWords(cast.pack.partName(victim.unitType, event.from)) : "";
      this.sparks.say(`${event.amount}${event.crit ? "!" : ""} ${part}`.trimEnd(), at, colour);
    } else if (event.kind === EventKind.Guard || event.kind === EventKind.Parry) {
      this.sparks.say(event.kind === EventKind.Guard ? "guarded" : "parried", at, "var(--cool)");
    }
  }

  private showOnUnit(event: GameEvent, cast: Cast): void {
    const figure = cast.figure(kindsOnOther.includes(event.kind) ? event.other : event.unit);
    if (!figure) return;
    const chest = chestOf(figure);
    if ([EventKind.Damage, EventKind.Heal].includes(event.kind)) {
      const heals = event.kind === EventKind.Heal;
      this.sparks.say(`${heals ? "+" : ""}${event.amount}`, chest, heals ? "var(--good)" : "var(--gold)");
    } else if (event.kind === EventKind.Refusal && refusals[event.from]) {
      this.sparks.say(refusals[event.from], chest, "var(--dim)");
    } else if (event.kind === EventKind.GuardBreak) {
      this.sparks.say("guard broken", chest, "var(--gold)");
    } else if (event.kind === EventKind.PartBreak) {
      this.sparks.say(`${inWords(cast.pack.ids.parts.at(event.subject - 1) ?? "part")} broken`, chest, "var(--gold)");
      this.sparks.burst(chest, new Vector3(0, 0.6, 0), "#ffc857", 40);
    } else if (event.kind === EventKind.Fall) {
      this.sparks.say(`${event.amount} fall`, chest, "var(--gold)");
      figure.hurt();
    } else if (event.kind === EventKind.Bounce) {
      const surface: Surface = event.from;
      this.sparks.burst(surface === Surface.Wall ? chest : figure.position, new Vector3(0, 0.6, 0), "#d8c9a8", 24);
    } else if (event.kind === EventKind.Detach) {
      const reason: DetachReason = event.from;
      if (reason === DetachReason.Escaped) this.sparks.say("escaped", chest, "var(--cool)");
    } else if ([EventKind.Spawn, EventKind.Respawn, EventKind.Death].includes(event.kind)) {
      this.sparks.burst(chest, new Vector3(0, 0.6, 0), "#c9d6ff", 24);
    }
  }
}
