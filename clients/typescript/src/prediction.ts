import type { Epoch } from "./epoch.js";
import type { Controls } from "./frames.js";
import type { Picture } from "./picture.js";
import { predictedEvent, predictedPicture } from "./predicted.js";
import type { Predictor } from "./predictor.js";
import type { Correction } from "./structs.js";
import { Verdicts } from "./verdicts.js";
import type { GameEvent } from "./world.js";

/** Chooses between the predictor and the thin client for inputs, pictures and verdicts. It outlasts a trap. */
export class Prediction {
  readonly verdicts = new Verdicts();
  readonly corrections: Correction[] = [];
  /** Why there is no predictor, or why it does not predict. */
  fault = "";
  /** The epoch in which the predictor makes the inputs. */
  private led: Epoch | null = null;

  constructor(public predictor: Predictor | null) {}

  /** `events` are those that the message was the first to confirm. */
  receive(message: Uint8Array, now: number, epoch: Epoch | null, events: GameEvent[]): void {
    this.attempt((predictor) => {
      predictor.receive(message, now);
      this.led = epoch?.welcome.epoch === predictor.epoch ? epoch : null;
      this.fault = predictor.error;
      this.collect(predictor, epoch);
    });
    if (this.led) return;
    this.verdicts.addFromServer(events);
    this.verdicts.expire(epoch?.world.tick ?? 0);
  }

  /** With no new frame there is no message, unless it `mustSend`. */
  inputs(epoch: Epoch, controls: Controls, now: number, mustSend: boolean): Uint8Array | null {
    const predicted = this.lead(epoch, (predictor) => {
      for (const buttons of epoch.frames.takeTaps(controls.held)) predictor.tap(buttons);
      return predictor.update(controls, now) || mustSend ? predictor.inputs(now) : null;
    });
    if (predicted !== undefined) return predicted;
    this.verdicts.reach(Math.ceil(epoch.clock.drawTick(now)));
    return epoch.inputs(controls, now, mustSend);
  }

  picture(epoch: Epoch, now: number): Picture {
    const predicted = this.lead(epoch, (predictor) => {
      const drawing = predictor.draw(now);
      return drawing && predictedPicture(drawing, epoch);
    });
    const picture = predicted ?? epoch.picture(epoch.clock.drawTick(now));
    this.verdicts.reach(Math.ceil(picture.tick));
    return picture;
  }

  /** Frees the predictor. */
  close(): void {
    this.attempt((predictor) => predictor.destroy());
    [this.predictor, this.led] = [null, null];
    this.verdicts.reach(Infinity);
    this.verdicts.endEpoch();
  }

  /** Undefined if the thin client must do it. */
  private lead<Result>(epoch: Epoch, act: (predictor: Predictor) => Result): Result | undefined {
    if (epoch !== this.led) return undefined;
    return this.attempt((predictor) => {
      const result = act(predictor);
      this.collect(predictor, epoch);
      return result;
    });
  }

  private collect(predictor: Predictor, epoch: Epoch | null): void {
    const events = predictor.takeEvents();
    this.corrections.push(...predictor.takeCorrections());
    if (epoch && this.led) for (const event of events) this.verdicts.addFromPredictor(predictedEvent(event, epoch));
  }

  /** After a trap the instance's memory cannot be trusted, so it is never called again and goes as garbage. */
  private attempt<Result>(act: (predictor: Predictor) => Result): Result | undefined {
    try {
      return this.predictor ? act(this.predictor) : undefined;
    } catch (fault) {
      this.fault = `the predictor stopped: ${fault instanceof Error ? fault.message : String(fault)}`;
      // The thin client's clock has had no readings, so it starts afresh at the next snapshot.
      this.led?.inputClock.stop();
      [this.predictor, this.led] = [null, null];
      return undefined;
    }
  }
}
