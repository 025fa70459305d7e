import {
  type AnimationClip,
  type Interpolant,
  type KeyframeTrack,
  type Matrix4,
  type Object3D,
  PropertyBinding,
  Quaternion,
  Vector3,
} from "three";

import { type Pose, poseOffsets, poseStride, type Rig } from "./rig.js";

/** A root that starts more metres than this from the origin has been placed in a scene. The baker does likewise. */
const furthestRoot = 1;

/** Which of the root's movements the server has made the unit's, beside its travel along the ground. */
export interface RootMotion {
  lifts: boolean;
  turns: boolean;
}

function axesOf(matrix: Matrix4): Vector3[] {
  return [0, 1, 2].map((column) => new Vector3().setFromMatrixColumn(matrix, column).normalize());
}

/** The turn about the vertical that best takes one set of axes to another, in radians. */
function turnBetween(from: Matrix4, to: Matrix4): number {
  const first = axesOf(from);
  let [sine, cosine] = [0, 1e-6];
  for (const [i, { x, z }] of axesOf(to).entries()) {
    sine += x * first[i].z - z * first[i].x;
    cosine += x * first[i].x + z * first[i].z;
  }
  return Math.atan2(sine, cosine);
}

/** An animation that gives a pose for any normalized time, and keeps no clock of its own. */
export class Clip {
  readonly seconds: number;
  private readonly channels: { at: number; curve: Interpolant }[] = [];
  private readonly firstRoot: Matrix4;

  constructor(
    { tracks, duration }: AnimationClip,
    scene: Object3D,
    private readonly rig: Rig,
  ) {
    this.seconds = duration;
    for (const track of tracks) {
      const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
      const node = rig.nodes.indexOf(PropertyBinding.findNode(scene, nodeName) as Object3D);
      if (node < 0 || !(propertyName in poseOffsets)) continue;
      this.channels.push({
        at: node * poseStride + poseOffsets[propertyName as keyof typeof poseOffsets],
        curve: (track as KeyframeTrack & { createInterpolant(): Interpolant }).createInterpolant(),
      });
    }
    this.firstRoot = rig.matrixOf(this.read(0, rig.rest.slice()), rig.root);
  }

  /** Writes it into `pose`, less the root motion that moves the unit itself. */
  sample(time: number, { lifts, turns }: RootMotion, pose: Pose): Pose {
    this.read(time, pose);
    if (this.rig.root < 0) return pose;
    const root = this.rig.matrixOf(pose, this.rig.root);
    const first = new Vector3().setFromMatrixPosition(this.firstRoot);
    if (Math.hypot(first.x, first.z) > furthestRoot) first.set(0, first.y, 0);
    const back = first.sub(new Vector3().setFromMatrixPosition(root));
    if (!lifts) back.y = 0;
    const turn = turns ? -turnBetween(this.firstRoot, root) : 0;
    const rotation = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), turn);
    // The first node holds the whole model, and no clip moves it.
    pose.set([...back.applyQuaternion(rotation), ...rotation]);
    return pose;
  }

  private read(time: number, pose: Pose): Pose {
    pose.set(this.rig.rest);
    for (const { at, curve } of this.channels) pose.set(curve.evaluate(time * this.seconds), at);
    return pose;
  }
}
