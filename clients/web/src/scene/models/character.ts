import type { DrawnUnit } from "@riposte/client";
import { Group, type Material, type Object3D, SkinnedMesh, Vector3 } from "three";

import type { Pack } from "../../pack.js";
import type { Obstacles } from "../orbit.js";
import { mirrored } from "../stage.js";
import { Animator } from "./animator.js";
import { AimIk, FootIk } from "./ik.js";
import { materialsOf, meshesOf, type Model } from "./model.js";
import { Ragdoll } from "./ragdoll.js";
import { nodesOf } from "./rig.js";

/** Seconds by which a blow may come before or after a death, and still be the one that killed. */
const blowSeconds = 0.5;
/** Metres a second that it gives to the limb that it strikes, and the most that a ragdoll keeps of its unit's. */
const [blowSpeed, mostCarried] = [5, 8];
/** A ragdoll that is more metres than this from its unit has been left behind. */
const furthestRagdoll = 4;

export interface Frame {
  /** These stand still in a pause, and `seconds` since the last frame do not. */
  matchSeconds: number;
  seconds: number;
  /** Null for a unit that is too far off to be worth IK or a ragdoll. */
  ground: Obstacles | null;
}

/** Gives it copies of its materials, so that it can flash and fade alone. */
function ownMaterials(object: Object3D): Material[] {
  const copies = new Map(materialsOf(object).map((material) => [material, material.clone()]));
  const own = (material: Material): Material => copies.get(material) ?? material;
  for (const mesh of meshesOf(object)) {
    mesh.material = Array.isArray(mesh.material) ? mesh.material.map(own) : own(mesh.material);
  }
  return [...copies.values()];
}

/** A unit as its model, in the unit's own space. */
export class Character extends Group {
  /** The camera is inside its head. */
  isHeadless = false;
  private readonly own: Material[];
  private readonly body: Group;
  private readonly nodes: Object3D[];
  private readonly animator: Animator;
  private readonly aim: AimIk | null;
  private readonly feet: FootIk;
  private held: { model: Model; copy: Object3D; materials: Material[] } | null = null;
  private ragdoll: { physics: Ragdoll; began: number } | null = null;
  private blow: { point: Vector3; way: Vector3; at: number } | null = null;
  private last = { isAlive: false, position: new Vector3(), matchSeconds: 0 };

  constructor(
    readonly model: Model,
    private readonly pack: Pack,
    tickRate: number,
  ) {
    super();
    this.add((this.body = model.copy()));
    const nodes = (this.nodes = nodesOf(this.body.children[0]));
    this.own = ownMaterials(this.body);
    this.animator = new Animator(model, pack.ids.states, tickRate);
    const [spine, feet] = [model.rig.spine, model.rig.feet].map((bones) => bones.map((bone) => nodes[bone]));
    this.aim = spine.length > 0 ? new AimIk(spine) : null;
    this.feet = new FootIk(this.body, feet);
  }

  get materials(): Material[] {
    return [...this.own, ...(this.held?.materials ?? [])];
  }

  /** Puts a weapon on the bone of that name, or else in the right hand. It keeps its size, whatever the bone's. */
  hold(model: Model | null, bone = ""): void {
    if (model === (this.held?.model ?? null)) return;
    this.held?.copy.removeFromParent();
    for (const material of this.held?.materials ?? []) material.dispose();
    this.held = null;
    const { rig } = this.model;
    const place = [bone ? rig.find(bone) : -1, rig.rightHand].find((each) => each >= 0);
    if (!model || place === undefined) return;
    const [copy] = model.copy().children;
    copy.scale.divide(rig.nodes[place].getWorldScale(new Vector3()));
    this.nodes[place].add(copy);
    this.held = { model, copy, materials: ownMaterials(copy) };
  }

  /** A hit at a point of the world, that goes that way. */
  strike(point: Vector3, way: Vector3): void {
    this.blow = { point: mirrored(point), way: mirrored(way), at: this.last.matchSeconds };
  }

  /** After its parent has been put in place. `flash` is 1 at a hit, and dies away. */
  update(drawn: DrawnUnit, frame: Frame, flash: number): void {
    const { unit, animations } = drawn;
    const hasClip = animations[0] !== null && this.model.clip(animations[0].name) !== null;
    // A ragdoll starts from the last living pose, and its smaller bones keep that.
    const isFrozen = this.isLimp(drawn, frame) || (this.isDying(drawn, frame) && this.goesLimp(drawn, frame, hasClip));
    if (!isFrozen) this.animator.pose(this.nodes, animations, frame.matchSeconds);
    this.body.position.y = 0;
    this.rotation.x = hasClip || unit.hp === 0 ? 0 : -0.3 * flash;
    this.updateWorldMatrix(true, true);
    if (unit.hp > 0) this.bend(drawn, frame);
    else this.fall(drawn, frame, hasClip);
    if (this.isHeadless && this.model.rig.head >= 0) this.nodes[this.model.rig.head].scale.setScalar(0.001);
    this.last = { isAlive: unit.hp > 0, position: new Vector3(...drawn.position), matchSeconds: frame.matchSeconds };
  }

  /** Its geometry is the model's, and stays. */
  override dispose(): void {
    this.removeFromParent();
    for (const material of this.materials) material.dispose();
    for (const mesh of meshesOf(this)) if (mesh instanceof SkinnedMesh) mesh.skeleton.dispose();
  }

  private isLimp({ unit, position }: DrawnUnit, { matchSeconds }: Frame): boolean {
    const away = this.ragdoll?.physics.position.distanceTo(mirrored(new Vector3(...position))) ?? 0;
    const isBefore = matchSeconds < (this.ragdoll?.began ?? 0) - blowSeconds;
    if (unit.hp > 0 || unit.parent !== 0 || away > furthestRagdoll || isBefore) this.ragdoll = null;
    return this.ragdoll !== null;
  }

  private bend(drawn: DrawnUnit, { seconds, ground }: Frame): void {
    const { unit, position, yaw, aimYaw, aimPitch } = drawn;
    const ease = 1 - Math.exp(-18 * seconds);
    this.feet.update(position[1], yaw, unit.grounded && unit.parent === 0 ? ground : null, ease);
    // The server's blade does not follow the aim, so neither does the arm that swings it.
    const swings = this.pack.statesOf(drawn).some(({ state }) => state.hitboxes.length > 0);
    const aims = ground && !swings && (aimPitch !== 0 || this.pack.isRanged(unit.type));
    this.aim?.update(yaw, aims ? { yaw: aimYaw, pitch: aimPitch } : null, swings ? Math.sqrt(ease) : ease);
  }

  /** Whether it was seen alive a moment ago. */
  private isDying({ unit }: DrawnUnit, { matchSeconds }: Frame): boolean {
    const since = matchSeconds - this.last.matchSeconds;
    return unit.hp === 0 && this.last.isAlive && since >= 0 && since < blowSeconds;
  }

  private goesLimp(drawn: DrawnUnit, frame: Frame, hasClip: boolean): boolean {
    const isWanted = !hasClip || (this.isDying(drawn, frame) && this.model.row.ragdoll !== "0");
    return isWanted && frame.ground !== null && drawn.unit.parent === 0 && this.model.limbs.length > 0;
  }

  private fall(drawn: DrawnUnit, frame: Frame, hasClip: boolean): void {
    const { matchSeconds, ground } = frame;
    const since = matchSeconds - this.last.matchSeconds;
    const isSeen = this.isDying(drawn, frame);
    if (!this.ragdoll && ground && this.goesLimp(drawn, frame, hasClip)) {
      const feet = new Vector3(...drawn.position);
      const velocity = feet.clone().sub(this.last.position);
      velocity.multiplyScalar(isSeen && since > 0 ? 1 / since : 0).clampLength(0, mostCarried);
      const physics = new Ragdoll(this.nodes, this.model.limbs, mirrored(feet), mirrored(velocity), ground);
      // One that died unseen is hurried to where it lies.
      this.ragdoll = { physics, began: isSeen ? matchSeconds : -Infinity };
    }
    if (this.ragdoll && this.blow && Math.abs(this.blow.at - this.ragdoll.began) < blowSeconds) {
      this.ragdoll.physics.push(this.blow.point, this.blow.way.setLength(blowSpeed));
    }
    this.blow = null;
    this.ragdoll?.physics.update(matchSeconds - this.ragdoll.began);
    // With neither a clip nor a ragdoll, it must still not pass for alive.
    if (!this.ragdoll && !hasClip) this.rotation.x = -Math.PI / 2;
  }
}
