import { type DrawnUnit, Shape } from "@riposte/client";
import { BoxGeometry, Group, type Material, Mesh, type Object3D, SphereGeometry, Vector3 } from "three";

import { type Hitbox, isOpen, type Pack, type Pose } from "../pack.js";
import { radians, stretch } from "./stage.js";
import { Trail } from "./trail.js";

/** Of normalized time between a trail's rungs: a fast swing crosses a whole arc between two frames. */
const trailStep = 0.006;

/** The hitbox that is nearest to being open, of the uppermost state that has any. */
function swingOf(drawn: DrawnUnit, pack: Pack): { hitbox: Hitbox | undefined; time: number } {
  const swing = pack
    .statesOf(drawn)
    .reverse()
    .find(({ state }) => state.hitboxes.length > 0);
  const time = swing?.time ?? 0;
  const away = (box: Hitbox): number => Math.max(0, box.opens - time, time - box.closes);
  return { hitbox: swing?.state.hitboxes.reduce((nearest, box) => (away(box) < away(nearest) ? box : nearest)), time };
}

/** What a doll holds. While a hitbox is open, it is exactly where the simulation's blade is. */
export class Weapon extends Group {
  readonly hand = new Vector3();
  private readonly blade: Mesh;
  private readonly ball: Mesh;
  private readonly hilt: Mesh;
  private shown: Pose | null = null;

  constructor(
    private readonly pack: Pack,
    steel: Material,
    trim: Material,
  ) {
    super();
    this.blade = new Mesh(new BoxGeometry(0.085, 0.03, 1), steel);
    this.ball = new Mesh(new SphereGeometry(0.2, 12, 8), steel);
    this.hilt = new Mesh(new BoxGeometry(0.3, 0.06, 0.06), trim);
    for (const part of [this.blade, this.ball, this.hilt]) part.castShadow = true;
    this.add(this.blade, this.ball, this.hilt);
  }

  /** `ease` is how far it may go toward a pose that is only for show. */
  update(drawn: DrawnUnit, ease: number): void {
    const { hitbox, time } = swingOf(drawn, this.pack);
    const wanted = hitbox ? this.pack.pose(hitbox.track, time) : this.atRest(drawn);
    this.visible = wanted !== null && drawn.unit.hp > 0;
    if (wanted) {
      const share = hitbox && isOpen(hitbox, time) ? 1 : ease;
      const { base, tip } = (this.shown ??= wanted);
      this.place(base.lerp(wanted.base, share), tip.lerp(wanted.tip, share), hitbox?.shape === Shape.Sphere);
    }
  }

  private place(base: Vector3, tip: Vector3, hasBall: boolean): void {
    stretch(this.blade, base, tip);
    this.hand.copy(base);
    this.hilt.position.copy(base).addScaledVector(tip.clone().sub(base).normalize(), 0.14);
    this.hilt.quaternion.copy(this.blade.quaternion);
    this.ball.position.copy(tip);
    this.ball.visible = hasBall;
  }

  /** A moveset's first blade is carried upright, and any other weapon along the aim. */
  private atRest(drawn: DrawnUnit): Pose | null {
    const { states, unitTypes } = this.pack.ids;
    const { radius, height } = unitTypes[drawn.unit.type];
    const movesets = this.pack.movesetsOf(drawn.unit);
    const hitbox = states.find((state) => state.hitboxes.length > 0 && movesets.includes(state.moveset))?.hitboxes[0];
    if (!hitbox && drawn.unit.weapon === 0 && !this.pack.isRanged(drawn.unit.type)) return null;
    const base = new Vector3(radius + 0.03, 0.55 * height - drawn.unit.stoop / 400, 0.28);
    const pitch = radians(hitbox ? 52 : drawn.aimPitch);
    const pose = hitbox && this.pack.pose(hitbox.track, hitbox.opens);
    const length = pose ? Math.min(height, pose.tip.distanceTo(pose.base)) : 0.8;
    return { base, tip: new Vector3(0, Math.sin(pitch), Math.cos(pitch)).multiplyScalar(length).add(base) };
  }
}

/** What the simulation's blade has just swept, in the world's space. */
export class SwingTrail extends Trail {
  private last = { entry: "", time: 0, seconds: 0 };

  constructor(private readonly pack: Pack) {
    super("#cfe6ff");
  }

  /** `seconds` are the match's. */
  update(drawn: DrawnUnit, holder: Object3D, seconds: number): void {
    const { hitbox, time } = swingOf(drawn, this.pack);
    const entry = drawn.animations.map((each) => each?.entries).join();
    if (hitbox) this.sweep(hitbox, entry === this.last.entry ? this.last.time : time, time, holder, seconds);
    this.last = { entry, time, seconds };
    this.fade(seconds);
  }

  private sweep(hitbox: Hitbox, from: number, to: number, holder: Object3D, seconds: number): void {
    const [start, end] = [Math.max(from, hitbox.opens), Math.min(to, hitbox.closes)];
    const rungs = Math.ceil((end - start) / trailStep);
    holder.updateMatrix();
    for (let rung = 0; end > start && rung <= rungs; ++rung) {
      const time = start + ((end - start) * rung) / rungs;
      const { base, tip } = this.pack.pose(hitbox.track, time);
      const ago = ((to - time) / (to - from)) * (seconds - this.last.seconds);
      this.extend({ base: base.applyMatrix4(holder.matrix), tip: tip.applyMatrix4(holder.matrix) }, seconds - ago);
    }
  }
}
