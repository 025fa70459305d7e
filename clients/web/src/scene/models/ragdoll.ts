import { Blocks } from "@riposte/client";
import { Body, ConeTwistConstraint, Heightfield, Sphere, Vec3, World } from "cannon-es";
import { Matrix4, type Object3D, Quaternion, Ray, Vector3 } from "three";

import type { Obstacles } from "../orbit.js";
import { mirrored } from "../stage.js";
import type { Limb } from "./limbs.js";

// It is only for show. Points here are the scene's, and so not mirrored.

const stepSeconds = 1 / 60;
/** It lies still after so many steps, and takes no more than so many in a frame. */
const [mostSteps, mostStepsAtOnce] = [210, 20];
/** The ground is a square of so many cells to each side of the unit, of so many metres each. */
const [groundCells, cellMetres] = [8, 0.4];
/** Metres above the feet from which the ground is looked for, and those that a wall is taken to rise. */
const [lookingHeight, wallHeight, deepestDrop] = [0.9, 2.5, 40];
const [limbGroup, groundGroup] = [1, 2];

const vec = ({ x, y, z }: Vector3): Vec3 => new Vec3(x, y, z);
const vectorOf = ({ x, y, z }: Vec3): Vector3 => new Vector3(x, y, z);

/** What the level is like round `feet`, with a wall all round so that nothing slides off its edge. */
function groundRound(feet: Vector3, obstacles: Obstacles): Body {
  const middle = mirrored(feet).setY(feet.y + lookingHeight);
  const heightAt = (right: number, back: number): number => {
    const way = new Vector3(-right, 0, -back).multiplyScalar(cellMetres);
    const far = way.length();
    if (Math.max(Math.abs(right), Math.abs(back)) === groundCells) return wallHeight;
    if (far > 0 && obstacles.distanceAlong(new Ray(middle, way.clone().normalize()), far, Blocks.Bodies) < far) {
      return wallHeight;
    }
    const down = new Ray(way.add(middle), new Vector3(0, -1, 0));
    return lookingHeight - obstacles.distanceAlong(down, deepestDrop, Blocks.Bodies);
  };
  const places = Array.from({ length: 2 * groundCells + 1 }, (_, i) => i - groundCells);
  const heights = places.map((right) => places.map((back) => heightAt(right, back)));
  const ground = new Body({
    shape: new Heightfield(heights, { elementSize: cellMetres }),
    position: vec(new Vector3(-1, 0, 1).multiplyScalar(groundCells * cellMetres).add(feet)),
    collisionFilterGroup: groundGroup,
  });
  ground.quaternion.setFromEuler(-Math.PI / 2, 0, 0);
  return ground;
}

/** A body that goes limp from the pose that its nodes have now. */
export class Ragdoll {
  private readonly world = new World({ gravity: new Vec3(0, -14, 0) });
  /** `grip` is where the node is in its body's space. */
  private readonly parts: { node: Object3D; body: Body; grip: Matrix4 }[] = [];
  private steps = 0;

  constructor(nodes: Object3D[], limbs: Limb[], feet: Vector3, velocity: Vector3, obstacles: Obstacles) {
    Object.assign(this.world.solver, { iterations: 16 });
    this.world.defaultContactMaterial.friction = 0.08;
    this.world.addBody(groundRound(feet, obstacles));
    for (const limb of limbs) this.addLimb(nodes[limb.node], limb, velocity);
  }

  get position(): Vector3 {
    return vectorOf(this.parts[0].body.position);
  }

  /** Adds `velocity` to the limbs, and most to those that are near `point`. */
  push(point: Vector3, velocity: Vector3): void {
    for (const { body } of this.parts) {
      const share = 1 / (1 + 2 * vectorOf(body.position).distanceToSquared(point));
      body.velocity.addScaledVector(share, vec(velocity), body.velocity);
    }
  }

  /** Poses the nodes as it is at that many seconds after it began. */
  update(seconds: number): void {
    const wanted = Math.min(mostSteps, this.steps + mostStepsAtOnce, seconds / stepSeconds);
    for (; this.steps < wanted; ++this.steps) this.world.step(stepSeconds);
    for (const [i, { node, body, grip }] of this.parts.entries()) {
      node.parent?.updateWorldMatrix(true, false);
      const rotation = new Quaternion().fromArray(body.quaternion.toArray());
      const own = new Matrix4().compose(vectorOf(body.position), rotation, new Vector3(1, 1, 1)).multiply(grip);
      if (node.parent) own.premultiply(node.parent.matrixWorld.clone().invert());
      // Only the first limb is moved, so that a joint that gives does not stretch the skin.
      own.decompose(i === 0 ? node.position : new Vector3(), node.quaternion, new Vector3());
    }
  }

  private addLimb(node: Object3D, { parent, centres, radius }: Limb, velocity: Vector3): void {
    const balls = centres.map((centre) => node.localToWorld(centre.clone()));
    const middle = balls[0].clone().lerp(balls[balls.length - 1], 0.5);
    const body = new Body({
      // The solver copes badly with great differences of mass.
      mass: 0.15 + radius * balls.length,
      position: vec(middle),
      velocity: vec(velocity),
      linearDamping: 0.2,
      angularDamping: 0.95,
      collisionFilterGroup: limbGroup,
      collisionFilterMask: groundGroup,
    });
    for (const ball of balls) body.addShape(new Sphere(radius), vec(ball.sub(middle)));
    this.world.addBody(body);
    const grip = new Matrix4().makeTranslation(middle.clone().negate()).multiply(node.matrixWorld);
    this.parts.push({ node, body, grip });
    if (parent < 0) return;
    const above = this.parts[parent].body;
    const joint = node.getWorldPosition(new Vector3());
    const axis = vec(middle.distanceTo(joint) > 0.01 ? middle.clone().sub(joint).normalize() : new Vector3(0, 1, 0));
    // What stands above its joint is a torso or a head, which bends less than what hangs.
    const angle = axis.y > 0.7 ? 0.35 : 0.9;
    const [pivotA, pivotB] = [above, body].map(({ position }) => vec(joint).vsub(position));
    this.world.addConstraint(
      new ConeTwistConstraint(above, body, { pivotA, pivotB, axisA: axis, axisB: axis, angle, twistAngle: angle }),
    );
  }
}
