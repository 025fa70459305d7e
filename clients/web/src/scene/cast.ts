import {
  type DrawnThing,
  type DrawnUnit,
  type Epoch,
  type Picture,
  Stage as ThingStage,
  type Unit,
  UnitKind,
} from "@riposte/client";
import { Group, Vector3 } from "three";

import { inWords, make, setText } from "../dom.js";
import type { Pack } from "../pack.js";
import { Figure } from "./figure.js";
import type { ModelLibrary } from "./models/library.js";
import { type Obstacles, openShare, type Orbit } from "./orbit.js";
import { marksOf, Plate } from "./plate.js";
import { mirrored, type Stage, strike } from "./stage.js";
import { Prop } from "./things.js";

/** Metres from the camera beyond which a unit has no name over it. */
const furthestPlate = 45;
/** Likewise, for a pickup. */
const furthestCaption = 24;
/** Likewise, for a unit to get IK and a ragdoll. */
const furthestDetail = 30;

/** What a cast needs of the theatre. */
export interface Surroundings {
  stage: Stage;
  labels: HTMLElement;
  models: ModelLibrary;
  scenery: Obstacles;
}

interface Actor {
  figure: Figure;
  plate: Plate;
}

/** Keeps a figure on the stage for each unit of a picture, and a prop for each thing. */
export class Cast {
  onPick: (unit: number) => void = () => undefined;
  /** The unit that is under the player's cursor, or 0. */
  pointed = 0;
  /** The unit through whose eyes the camera looks, or 0. */
  firstPerson = 0;
  private readonly group = new Group();
  private readonly actors = new Map<number, Actor>();
  private readonly props = new Map<number, Prop>();
  /** The name over each pickup, by its key. */
  private readonly captions = new Map<number, HTMLElement>();

  constructor(
    readonly pack: Pack,
    private readonly around: Surroundings,
    private readonly isGhost: boolean,
  ) {
    around.stage.world.add(this.group);
  }

  figure(unit: number): Figure | undefined {
    return this.actors.get(unit)?.figure;
  }

  /** Teams are coloured as `self` sees them. */
  update(picture: Picture, epoch: Epoch, self: DrawnUnit | undefined, seconds: number): void {
    const matchSeconds = picture.tick / epoch.welcome.tickRate;
    const types = new Map(picture.units.map(({ unit }) => [unit.id, unit.type]));
    for (const [id, { figure }] of this.actors) if (types.get(id) !== figure.unitType) this.dismiss(id);
    for (const drawn of picture.units) {
      const actor = this.actors.get(drawn.unit.id) ?? this.enrol(drawn);
      const distance = mirrored(new Vector3(...drawn.position)).distanceTo(this.around.stage.camera.position);
      const ground = distance < furthestDetail || drawn === self ? this.around.scenery : null;
      this.dress(actor.figure, drawn.unit, epoch);
      actor.figure.update(drawn, this.sideOf(drawn.unit, self?.unit), { matchSeconds, seconds, ground });
      this.updatePlate(actor, drawn, self, distance, epoch);
    }
    Plate.untangle([...this.actors.values()].map(({ plate }) => plate));
    this.updateProps(picture, matchSeconds);
  }

  /** After `update`. It fades the labels of what a wall hides, and hides a figure that the camera is pushed into. */
  fitToView({ eye, head, isFixed }: Orbit, obstacles: Obstacles): void {
    // A fixed camera sees over walls that its unit cannot.
    const seer = isFixed ? head : eye;
    const fade = (label: HTMLElement, point: Vector3): void => {
      if (!label.hidden) label.classList.toggle("covered", openShare(seer, point, obstacles) < 1);
    };
    for (const { figure, plate } of this.actors.values()) {
      fade(plate.element, new Vector3(0, 0.8 * figure.height, 0).add(figure.position));
      figure.visible = !figure.crowds(eye);
    }
    for (const [key, { position }] of this.props) {
      const caption = this.captions.get(key);
      if (caption) fade(caption, new Vector3(0, 0.55, 0).add(position));
    }
  }

  close(): void {
    for (const id of this.actors.keys()) this.dismiss(id);
    for (const caption of this.captions.values()) caption.remove();
    for (const prop of this.props.values()) prop.dispose();
    strike(this.group);
  }

  private dress(figure: Figure, unit: Unit, { welcome }: Epoch): void {
    const { pack, around } = this;
    const weapon = pack.ids.items.find((_, i) => i === unit.weapon - 1)?.id;
    figure.isFirstPerson = unit.id === this.firstPerson;
    figure.dress(around.models.get(pack.modelOf("units", pack.ids.unitTypes[unit.type].id)), welcome.tickRate);
    figure.character?.hold(around.models.get(pack.modelOf("items", weapon)), pack.row("items", weapon)?.bone);
  }

  private updatePlate(
    { figure, plate }: Actor,
    drawn: DrawnUnit,
    self: DrawnUnit | undefined,
    distance: number,
    epoch: Epoch,
  ): void {
    const { unit } = drawn;
    const { classList } = plate.element;
    const name = this.isGhost ? `changed: ${unit.hp} hp` : (epoch.names.get(unit.id) ?? "");
    const health = unit.hp / this.pack.greatestHp(unit);
    plate.show(name, this.isGhost ? [] : marksOf(unit, epoch), health, this.sideOf(unit, self?.unit));
    const isChosen = [
      classList.toggle("locked", self?.unit.lock === unit.id),
      classList.toggle("pointed", this.pointed === unit.id),
      drawn === self,
    ].includes(true);
    classList.toggle("fallen", unit.hp === 0);
    classList.toggle("stealthy", unit.isStealthy);
    const isUnwanted = this.isGhost ? drawn !== self : drawn === self && epoch.welcome.seat !== 0;
    plate.element.hidden = isUnwanted || (distance > furthestPlate && drawn !== self);
    plate.rank = isChosen ? -1 : distance + (unit.hp > 0 ? 0 : furthestPlate);
    const top = new Vector3(0, (unit.hp > 0 ? 1 : 0.25) * figure.height + 0.15, 0).add(figure.position);
    plate.place = this.around.stage.pin(plate.element, top);
  }

  private sideOf({ type, team }: Unit, self: Unit | undefined): string {
    if (this.isGhost) return "#62b6ff";
    if (this.pack.ids.unitTypes[type].kind === UnitKind.Prop) return "#c9d6ff";
    return team === self?.team ? "#57d38c" : "#ff6161";
  }

  private updateProps({ things }: Picture, matchSeconds: number): void {
    const present = new Set(things.map(({ key }) => key));
    for (const [key, prop] of this.props) if (!present.has(key) && this.props.delete(key)) prop.dispose();
    for (const [key, caption] of this.captions) if (!present.has(key) && this.captions.delete(key)) caption.remove();
    for (const drawn of things) {
      const prop = this.props.get(drawn.key) ?? new Prop(this.pack, drawn);
      if (!prop.parent) this.group.add(prop);
      this.props.set(drawn.key, prop);
      prop.dress(this.around.models.get(prop.modelRow));
      prop.update(drawn, matchSeconds);
      if (drawn.thing.stage === ThingStage.Pickup && !this.isGhost) this.updateCaption(drawn, prop);
    }
  }

  private updateCaption({ thing, key }: DrawnThing, prop: Prop): void {
    const { id, name } = this.pack.ids.items[thing.type - 1];
    const caption = this.captions.get(key) ?? this.around.labels.appendChild(make("div", "caption"));
    this.captions.set(key, caption);
    setText(caption, name || inWords(id));
    caption.hidden =
      prop.getWorldPosition(new Vector3()).distanceTo(this.around.stage.camera.position) > furthestCaption;
    this.around.stage.pin(caption, new Vector3(0, 0.9, 0).add(prop.position));
  }

  private enrol({ unit }: DrawnUnit): Actor {
    const figure = new Figure(this.pack, unit.type, this.isGhost);
    const plate = new Plate(this.isGhost ? "plate changed" : "plate");
    this.around.labels.appendChild(plate.element).addEventListener("click", () => this.onPick(unit.id));
    this.group.add(figure, figure.trail);
    this.actors.set(unit.id, { figure, plate });
    return { figure, plate };
  }

  private dismiss(id: number): void {
    const actor = this.actors.get(id);
    this.actors.delete(id);
    actor?.plate.element.remove();
    actor?.figure.dispose();
  }
}
