import type { Epoch } from "@riposte/client";

import { Devices } from "./input/devices.js";
import { Pack, type Row } from "./pack.js";
import { Scenery } from "./scene/arena.js";
import { Cast } from "./scene/cast.js";
import { ModelLibrary } from "./scene/models/library.js";
import { Orbit } from "./scene/orbit.js";
import { Sounds } from "./scene/sounds.js";
import { Sparks } from "./scene/sparks.js";
import { Stage, strike } from "./scene/stage.js";
import { Zones } from "./scene/zones.js";

/** What outlasts any one connection: the stage and its scenery, the camera, and the player's devices. */
export class Theatre {
  readonly stage: Stage;
  readonly orbit = new Orbit();
  readonly devices: Devices;
  readonly sparks: Sparks;
  readonly sounds: Sounds;
  readonly models = new ModelLibrary();
  scenery = new Scenery(undefined);
  private zones: Zones | null = null;
  private builtFor = "";
  private arenaModel: Row | undefined;

  constructor(
    canvas: HTMLCanvasElement,
    readonly labels: HTMLElement,
  ) {
    this.stage = new Stage(canvas);
    this.devices = new Devices(canvas, this.orbit);
    this.sparks = new Sparks(this.stage, labels);
    this.sounds = new Sounds(this.stage.camera, this.orbit.focus);
    this.show(this.scenery);
  }

  /** It throws if the arena's level cannot be read. */
  build(epoch: Epoch, pack: Pack): void {
    const { description, welcome } = epoch;
    if (this.zones) strike(this.zones);
    this.stage.world.add((this.zones = new Zones(epoch, pack)));
    const wanted = `${description.packHash} ${welcome.arena}`;
    if (wanted === this.builtFor) return;
    this.show(new Scenery(epoch.arena));
    this.builtFor = wanted;
    this.arenaModel = pack.modelOf("arenas", welcome.arena);
    this.models.refresh();
    this.sounds.load(pack);
  }

  /** `cast` itself, unless the pack has changed under it. */
  recast(cast: Cast | null, { description }: Epoch, isGhost: boolean): Cast {
    if (cast?.pack.ids.packHash === description.packHash) return cast;
    cast?.close();
    return new Cast(new Pack(description), this, isGhost);
  }

  draw(seconds: number): void {
    this.sparks.update(seconds);
    this.zones?.update(seconds);
    this.scenery.follow(this.orbit.focus.x, this.orbit.focus.z);
    this.scenery.dress(this.models.get(this.arenaModel));
    this.stage.cut(this.orbit.cut);
    this.stage.draw(this.orbit.focus);
  }

  private show(scenery: Scenery): void {
    this.scenery.dispose();
    this.stage.world.add((this.scenery = scenery));
    this.stage.setViewDistance(scenery.viewDistance);
    this.orbit.restOver(scenery.middle);
  }
}
