import type { InputFrame } from "./inputs.js";
import type { Triple } from "./world.js";

const mostWaitingTaps = 128;
const fullMove = 10_000;
const stepsPerTurn = 65_536;
/** In metres. It is beyond any arena, and its millimetres fit 32 bits. */
const furthestPoint = 1e6;

/** What the player's hands are doing. A number that is not finite counts as 0. */
export interface Controls {
  /** A direction on the ground, of length up to 1. */
  move: { x: number; z: number };
  /** In degrees. Up is positive. */
  aim: { yaw: number; pitch: number };
  /** A bit for each button that is down, by its place in the description's buttons. */
  held: number;
  /** The point in the world that is under the cursor. Only a pack whose description `usesCursor` reads these two. */
  point?: Triple | null;
  /** The id of the unit that the player has chosen, or 0. */
  target?: number;
}

/** A vector that was normalized with no length is an easy slip, and must not reach the wire or the predictor. */
export function finiteControls({ move, aim, held, point, target = 0 }: Controls): Controls {
  const finite = (value: number): number => (Number.isFinite(value) ? value : 0);
  const inReach = (metres: number): number => Math.max(-furthestPoint, Math.min(furthestPoint, finite(metres)));
  return {
    move: { x: finite(move.x), z: finite(move.z) },
    aim: { yaw: finite(aim.yaw), pitch: finite(aim.pitch) },
    held: held >>> 0,
    point: point && [inReach(point[0]), inReach(point[1]), inReach(point[2])],
    target: target >>> 0,
  };
}

/** Makes input frames of the controls. However long no frame is due, no press is lost or merged with another. */
export class FrameMaker {
  private readonly taps: number[] = [];
  private held = 0;

  /** A second tap of a button goes into the frame after the first's. */
  tap(buttons: number): void {
    for (const [place, frame] of this.taps.entries()) {
      this.taps[place] = frame | buttons;
      buttons &= frame;
    }
    if (buttons !== 0 && this.taps.length < mostWaitingTaps) this.taps.push(buttons);
  }

  /** For a predictor, which then makes the frames. */
  takeTaps(held: number): number[] {
    this.held = held;
    return this.taps.splice(0);
  }

  make(tick: number, { move, aim, held, point, target = 0 }: Controls, viewTick: number): InputFrame {
    const scale = fullMove / Math.max(1, Math.hypot(move.x, move.z));
    const steps = (degrees: number): number => Math.round((degrees / 360) * stepsPerTurn);
    const pressed = ((this.taps.shift() ?? 0) | (held & ~this.held)) >>> 0;
    this.held = held;
    return {
      tick,
      moveX: Math.round(move.x * scale),
      moveZ: Math.round(move.z * scale),
      held,
      pressed,
      aimYaw: steps(aim.yaw) & (stepsPerTurn - 1),
      aimPitch: steps(Math.max(-90, Math.min(90, aim.pitch))),
      rewind: Math.max(0, tick - Math.round(viewTick)),
      point: point ? (point.map((metres) => Math.round(1000 * metres)) as Triple) : null,
      target,
    };
  }
}
