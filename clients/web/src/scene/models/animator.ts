import type { Animation } from "@riposte/client";
import { MathUtils, type Object3D, Quaternion, Vector3 } from "three";

import type { State } from "../../pack.js";
import type { Clip, RootMotion } from "./clip.js";
import type { Model } from "./model.js";
import { type Pose, poseOffsets, poseStride, type Rig } from "./rig.js";

const fadeSeconds = 0.15;
/** When the match's clock goes back or on by more seconds than these, someone has sought, and nothing fades. */
const longestStep = { back: 0.05, on: 0.6 };

interface Playing {
  /** It changes with each entry to a state. */
  entry: string;
  /** Null for whatever is under its layer. */
  clip: Clip | null;
  motion: RootMotion;
  time: number;
  rate: number;
  /** Seconds of the match since it began, and those that it takes to fade in. */
  age: number;
  fade: number;
}

function blendNode(into: Pose, from: Pose, node: number, share: number): void {
  const at = node * poseStride;
  const turn = at + poseOffsets.quaternion;
  for (const i of [0, 1, 2, 7, 8, 9]) into[at + i] += (from[at + i] - into[at + i]) * share;
  const [first, second] = [into, from] as unknown as number[][];
  Quaternion.slerpFlat(first, turn, first, turn, second, turn, share);
}

const weightOf = ({ age, fade }: Playing): number => (age >= fade ? 1 : MathUtils.smoothstep(age, 0, fade));

/** One of a unit's state machines: the clip of its state, over those that are still fading out. */
class Layer {
  private playing: Playing[] = [];

  get isEmpty(): boolean {
    return this.playing.every(({ clip }) => !clip);
  }

  clear(): void {
    this.playing = [];
  }

  follow(next: Playing, seconds: number): void {
    const last = this.playing.at(-1);
    if (last?.entry === next.entry) {
      this.playing.pop();
      next.age = Math.max(next.age, last.age + seconds);
      next.fade = last.fade;
    } else if (last?.clip === next.clip && last.time + 2 * last.rate * seconds > 0.98) {
      // A loop is made to join up.
      this.playing.pop();
      Object.assign(next, { age: last.age + seconds, fade: last.fade });
    }
    for (const each of this.playing) each.time = Math.min(1, each.time + each.rate * seconds);
    this.playing = weightOf(next) === 1 ? [next] : [...this.playing.slice(-3), next];
  }

  sample(under: Pose, into: Pose, spare: Pose): Pose {
    for (const [i, each] of this.playing.entries()) {
      const pose = each.clip?.sample(each.time, each.motion, spare) ?? under;
      if (i === 0) into.set(pose);
      else for (let node = 0; node < into.length / poseStride; ++node) blendNode(into, pose, node, weightOf(each));
    }
    return into;
  }
}

/** The upper body keeps the way that its own clip faces, however the hips sway, as that is where its blade is baked. */
function layOver(rig: Rig, pose: Pose, upper: Pose): void {
  const [first] = rig.spine;
  const rotationOf = (of: Pose, node: number): Quaternion => {
    const rotation = new Quaternion();
    rig.matrixOf(of, node).decompose(new Vector3(), rotation, new Vector3());
    return rotation;
  };
  const rotation = rotationOf(pose, rig.parents[first]).invert().multiply(rotationOf(upper, first));
  for (const node of rig.upperBody) blendNode(pose, upper, node, 1);
  rotation.toArray(pose, first * poseStride + poseOffsets.quaternion);
}

/** Poses a model by the server's states and normalized times. It has no clock but the match's. */
export class Animator {
  private readonly layers: Layer[] = [];
  private readonly poses: Pose[];
  private lastSeconds = NaN;

  constructor(
    private readonly model: Model,
    private readonly states: State[],
    private readonly tickRate: number,
  ) {
    this.poses = [0, 1, 2].map(() => model.rig.rest.slice());
  }

  /** `nodes` are those of a copy of the model. */
  pose(nodes: Object3D[], animations: (Animation | null)[], matchSeconds: number): void {
    const step = matchSeconds - this.lastSeconds;
    const isSmooth = step > -longestStep.back && step < longestStep.on;
    this.lastSeconds = matchSeconds;
    const { rig } = this.model;
    const [pose, upper, spare] = this.poses;
    for (const [i, animation] of animations.entries()) {
      const layer = (this.layers[i] ??= new Layer());
      if (!isSmooth) layer.clear();
      layer.follow(this.playingOf(animation, i === 0, matchSeconds), isSmooth ? Math.max(0, step) : 0);
      if (i === 0) layer.sample(rig.rest, pose, spare);
      else if (!layer.isEmpty && rig.spine.length > 0) layOver(rig, pose, layer.sample(pose, upper, spare));
    }
    for (const [i, node] of nodes.entries()) {
      node.position.fromArray(pose, i * poseStride);
      node.quaternion.fromArray(pose, i * poseStride + poseOffsets.quaternion);
      node.scale.fromArray(pose, i * poseStride + poseOffsets.scale);
    }
  }

  private playingOf(animation: Animation | null, isBase: boolean, matchSeconds: number): Playing {
    const clip = animation && this.model.clip(animation.name);
    if (!animation || !clip) {
      const idle = isBase ? this.model.idle : null;
      const rate = 1 / (idle?.seconds || 1);
      const motion = { lifts: false, turns: false };
      return { entry: "", clip: idle, motion, time: (matchSeconds * rate) % 1, rate, age: 0, fade: fadeSeconds };
    }
    const { state, entries, time, rate } = animation;
    const { ticks, hitboxes } = this.states[state];
    const length = ticks / this.tickRate;
    // The fade is over before a blade bites, so that the blade is then where the server has it.
    const fade = Math.min(fadeSeconds, ...hitboxes.map(({ opens }) => opens * length));
    return { entry: `${state} ${entries}`, clip, motion: this.states[state], time, rate, age: time * length, fade };
  }
}
