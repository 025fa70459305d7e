import { kindsWithContact } from "./content.js";
import { EventKind } from "./generated/riposte/proto/event-kind.js";
import type { GameEvent } from "./world.js";

/** Play a sound or a spark for `Predicted` and `Unforeseen`, and none is ever played twice. */
export enum Verdict {
  /** It is in the picture now. One of the next two follows, with the same id. */
  Predicted,
  /** The server agrees. The event is now the server's, with its damage. */
  Confirmed,
  /** It did not happen. */
  Withdrawn,
  /** The server tells of one that was not predicted. */
  Unforeseen,
}

export interface PredictedEvent {
  event: GameEvent;
  verdict: Verdict;
  id: number;
}

const kindsWithVerdict = [EventKind.Cue, ...kindsWithContact];
/** How far from its predicted tick the server's event may be, and still be the same one. */
const sameEventTicks = 9;

function isSame(predicted: GameEvent, told: GameEvent): boolean {
  const keys = ["kind", "unit", "other", "subject", "from", "projectile"] as const;
  return keys.every((key) => predicted[key] === told[key]) && Math.abs(predicted.tick - told.tick) <= sameEventTicks;
}

/** Gives every cue and contact its verdicts, with a predictor or without, and when one stops halfway. */
export class Verdicts {
  private ready: PredictedEvent[] = [];
  /** The server's events that the thin picture has not reached. */
  private ahead: GameEvent[] = [];
  /** Those predicted that have no second verdict yet, by id. */
  private readonly open = new Map<number, GameEvent>();
  private lastId = 0;

  take(): PredictedEvent[] {
    return this.ready.splice(0);
  }

  addFromPredictor(given: PredictedEvent): void {
    const { event, verdict, id } = given;
    this.lastId = Math.max(this.lastId, id);
    if (verdict === Verdict.Predicted) this.open.set(id, event);
    else if (verdict !== Verdict.Unforeseen && !this.open.delete(id)) return;
    this.ready.push(given);
  }

  /** For confirmed events that no predictor will tell of. */
  addFromServer(events: GameEvent[]): void {
    for (const event of events.filter(({ kind }) => kindsWithVerdict.includes(kind))) {
      const id = [...this.open].find(([, predicted]) => isSame(predicted, event))?.[0];
      if (id === undefined) this.ahead.push(event);
      else this.settle(id, event, Verdict.Confirmed);
    }
  }

  /** The picture shows this tick. */
  reach(tick: number): void {
    const due = this.ahead.findIndex((event) => event.tick > tick);
    for (const event of this.ahead.splice(0, due < 0 ? Infinity : due)) {
      this.ready.push({ event, verdict: Verdict.Unforeseen, id: ++this.lastId });
    }
  }

  /** With no predictor left to do it, withdraws what the server would have told of by this tick. */
  expire(tick: number): void {
    for (const [id, event] of this.open) {
      if (event.tick + sameEventTicks < tick) this.settle(id, event, Verdict.Withdrawn);
    }
  }

  /** No picture will reach what waits, and no snapshot will confirm what is open. */
  endEpoch(): void {
    this.ahead = [];
    this.expire(Infinity);
  }

  private settle(id: number, event: GameEvent, verdict: Verdict): void {
    this.open.delete(id);
    this.ready.push({ event, verdict, id });
  }
}
