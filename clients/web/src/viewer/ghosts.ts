import type { DrawnUnit, Epoch, Picture } from "@riposte/client";

import type { Cast } from "../scene/cast.js";
import type { Theatre } from "../theatre.js";

function lookOf({ unit, position, yaw, animations }: DrawnUnit): string {
  return [unit.id, unit.hp, ...[...position, yaw].map((value) => value.toFixed(1)), animations[0]?.name].join();
}

/** Shows a second time those units that differ on the other tables, at the very tick of the recorded ones. */
export class Ghosts {
  private cast: Cast | null = null;

  constructor(private readonly theatre: Theatre) {}

  update(recorded: Picture, changed: Epoch, followed: number | undefined, seconds: number): void {
    if (changed.world.tick === 0) return;
    const picture = changed.picture(recorded.tick);
    if (picture.tick !== recorded.tick && changed.isWaiting) return;
    const same = new Set(recorded.units.map(lookOf));
    this.cast = this.theatre.recast(this.cast, changed, true);
    this.cast.update(
      { ...picture, units: picture.units.filter((drawn) => !same.has(lookOf(drawn))) },
      changed,
      picture.units.find(({ unit }) => unit.id === followed),
      seconds,
    );
  }

  close(): void {
    this.cast?.close();
  }
}
