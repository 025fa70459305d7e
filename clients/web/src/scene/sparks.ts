import { AdditiveBlending, BoxGeometry, Color, InstancedMesh, MeshBasicMaterial, Object3D, Vector3 } from "three";

import { make, tinted } from "../dom.js";
import { type Stage, stretch } from "./stage.js";

const mostStreaks = 400;
const mostFloaters = 40;

interface Streak {
  from: Vector3;
  /** A beam has no velocity, and this for its length. */
  to?: Vector3;
  velocity: Vector3;
  colour: Color;
  life: number;
}

/** What flashes and goes: sparks, beams and rising numbers. */
export class Sparks {
  private readonly mesh = new InstancedMesh(
    new BoxGeometry(0.035, 0.035, 1),
    new MeshBasicMaterial({ transparent: true, blending: AdditiveBlending, depthWrite: false }),
    mostStreaks,
  );
  private streaks: Streak[] = [];
  private floaters: { element: HTMLElement; at: Vector3; life: number }[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly labels: HTMLElement,
  ) {
    this.mesh.frustumCulled = false;
    this.mesh.setColorAt(0, new Color());
    stage.world.add(this.mesh);
  }

  burst(at: Vector3, outward: Vector3, colour: string, count: number): void {
    for (let i = 0; i < count; ++i) {
      const velocity = new Vector3()
        .randomDirection()
        .add(outward)
        .multiplyScalar(2 + 4 * Math.random());
      this.streaks.push({ from: at.clone(), velocity, colour: new Color(colour), life: 0.6 + 0.4 * Math.random() });
    }
  }

  beam(from: Vector3, to: Vector3, colour: string): void {
    this.streaks.push({ from, to, velocity: new Vector3(), colour: new Color(colour), life: 0.6 });
  }

  say(text: string, at: Vector3, colour: string): void {
    const element = this.labels.appendChild(tinted(make("div", "floater", text), colour));
    this.floaters.push({ element, at: at.clone().addScaledVector(new Vector3().randomDirection(), 0.15), life: 1 });
    if (this.floaters.length > mostFloaters) this.floaters.shift()?.element.remove();
  }

  update(seconds: number): void {
    const placed = new Object3D();
    this.streaks = this.streaks.filter((streak) => (streak.life -= 2.6 * seconds) > 0).slice(-mostStreaks);
    for (const [i, { from, to, velocity, colour, life }] of this.streaks.entries()) {
      if (!to) velocity.y -= 9 * seconds;
      from.addScaledVector(velocity, seconds);
      stretch(placed, from, to ?? from.clone().addScaledVector(velocity, 0.04));
      placed.updateMatrix();
      this.mesh.setMatrixAt(i, placed.matrix);
      this.mesh.setColorAt(i, colour.clone().multiplyScalar(2.5 * life));
    }
    this.mesh.count = this.streaks.length;
    this.mesh.instanceMatrix.needsUpdate = true;
    if (this.mesh.instanceColor) this.mesh.instanceColor.needsUpdate = true;
    for (const floater of this.floaters) {
      floater.life -= 1.1 * seconds;
      floater.at.y += 1.3 * seconds * floater.life;
      floater.element.style.opacity = String(Math.min(1, 3 * floater.life));
      this.stage.pin(floater.element, floater.at);
      if (floater.life <= 0) floater.element.remove();
    }
    this.floaters = this.floaters.filter(({ life }) => life > 0);
  }
}
