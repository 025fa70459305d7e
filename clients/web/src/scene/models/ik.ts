import { Blocks } from "@riposte/client";
import { MathUtils, Object3D, Quaternion, Ray, type SkinnedMesh, Vector3 } from "three";
import { CCDIKSolver } from "three/addons/animation/CCDIKSolver.js";

import type { Obstacles } from "../orbit.js";
import { mirrored, radians } from "../stage.js";

// Bones are bent after a clip has posed them, and only for show. Points here are the scene's, and so not mirrored.

/** Degrees that a torso turns toward its aim, and those beyond which it gives up. */
const [mostTwist, givingUp] = [60, 110];
/** Metres that a foot is raised or lowered. */
const mostStep = 0.45;

const placeOf = (object: Object3D): Vector3 => object.getWorldPosition(new Vector3());

/** Turns a bone about an axis of the scene. */
function turnInScene(bone: Object3D, turn: Quaternion): void {
  const own = bone.getWorldQuaternion(new Quaternion());
  bone.quaternion.multiply(own.clone().invert().multiply(turn).multiply(own));
  bone.updateMatrixWorld(true);
}

/** Bends `links`, each the parent of the one before, until `end` is at a point. */
class Chain {
  private readonly target = new Object3D();
  private readonly solver: CCDIKSolver;

  constructor(end: Object3D, links: Object3D[], iteration: number, maxAngle: number) {
    const bones = [this.target, end, ...links];
    this.solver = new CCDIKSolver({ skeleton: { bones } } as SkinnedMesh, [
      { target: 0, effector: 1, links: links.map((_, i) => ({ index: i + 2 })), iteration, maxAngle },
    ]);
  }

  reach(point: Vector3): void {
    this.target.matrixWorld.setPosition(point);
    this.solver.update();
  }
}

/** Turns a spine so that what its clip points straight ahead points along the aim. */
export class AimIk {
  private readonly pointer = new Object3D();
  private readonly chest: Object3D;
  private readonly chain: Chain;
  private readonly shown = { yaw: 0, pitch: 0 };

  constructor(spine: Object3D[]) {
    this.chest = spine[spine.length - 1].add(this.pointer);
    // Small steps share the bend among the bones.
    this.chain = new Chain(this.pointer, [...spine].reverse(), 16, 0.1);
  }

  /** In Riposte's degrees. With no `aim` it straightens up. `ease` is how far it goes in this frame. */
  update(facing: number, aim: { yaw: number; pitch: number } | null, ease: number): void {
    const twist = aim ? MathUtils.euclideanModulo(aim.yaw - facing + 180, 360) - 180 : 0;
    const { shown } = this;
    shown.yaw += ((Math.abs(twist) > givingUp ? 0 : MathUtils.clamp(twist, -mostTwist, mostTwist)) - shown.yaw) * ease;
    shown.pitch += ((aim?.pitch ?? 0) - shown.pitch) * ease;
    if (Math.hypot(shown.yaw, shown.pitch) < 0.5) return;
    const toward = (yaw: number, pitch: number): Vector3 =>
      mirrored(new Vector3().setFromSphericalCoords(20, radians(90 - pitch), radians(yaw))).add(placeOf(this.chest));
    this.pointer.position.copy(this.chest.worldToLocal(toward(facing, 0)));
    this.pointer.updateMatrixWorld();
    this.chain.reach(toward(facing + shown.yaw, shown.pitch));
  }
}

/** Puts each foot as far above the ground under it as its clip has it above the unit's own level. */
export class FootIk {
  private readonly legs: { foot: Object3D; thigh: Object3D; chain: Chain; offset: number }[];

  /** `body` is lowered, so that the lower foot can reach. */
  constructor(
    private readonly body: Object3D,
    feet: Object3D[],
  ) {
    this.legs = feet.flatMap((foot) => {
      const [shin, thigh] = [foot.parent, foot.parent?.parent];
      return shin && thigh ? [{ foot, thigh, chain: new Chain(foot, [shin, thigh], 20, 0.5), offset: 0 }] : [];
    });
  }

  /** `level` is the height of the unit's feet. With no `ground`, as in the air, the legs go back to their clip. */
  update(level: number, facing: number, ground: Obstacles | null, ease: number): void {
    const places = this.legs.map(({ foot }) => placeOf(foot));
    for (const [i, leg] of this.legs.entries()) {
      const down = new Ray(mirrored(places[i]).setY(level + mostStep), new Vector3(0, -1, 0));
      const depth = ground?.distanceAlong(down, 2 * mostStep, Blocks.Bodies) ?? Infinity;
      leg.offset += ((depth < 2 * mostStep ? mostStep - depth : 0) - leg.offset) * ease;
    }
    if (this.legs.every(({ offset }) => Math.abs(offset) < 0.005)) return;
    const drop = Math.min(0, ...this.legs.map(({ offset }) => offset));
    this.body.position.y += drop;
    this.body.updateMatrixWorld(true);
    const across = new Vector3(Math.cos(radians(facing)), 0, Math.sin(radians(facing)));
    for (const [i, { foot, thigh, chain, offset }] of this.legs.entries()) {
      if (offset - drop < 0.005) continue;
      const rotation = foot.getWorldQuaternion(new Quaternion());
      // A straight leg could fold either way, so its knee is first brought forward.
      const lift = Math.acos(Math.max(0.2, 1 - (offset - drop) / placeOf(thigh).distanceTo(placeOf(foot))));
      turnInScene(thigh, new Quaternion().setFromAxisAngle(across, -lift / 2));
      chain.reach(places[i].setY(places[i].y + offset));
      turnInScene(foot, rotation.multiply(foot.getWorldQuaternion(new Quaternion()).invert()));
    }
  }
}
