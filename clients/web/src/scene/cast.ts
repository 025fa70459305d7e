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

import { bar, inWords, make, setShare, setText, tinted } from "../dom.js";
import { variablesOf } from "../hud/scoreboard.js";
import type { Pack } from "../pack.js";
import { Figure } from "./figure.js";
import { type Obstacles, openShare } from "./orbit.js";
import { type Stage, strike } from "./stage.js";
import { Prop } from "./things.js";

/** Metres from the camera beyond which a unit has no name over it. */
const furthestPlate = 45;
/** Likewise, for a pickup. */
const furthestCaption = 24;
const mostMarks = 4;

interface Actor {
  figure: Figure;
  plate: HTMLElement;
  name: HTMLElement;
  health: HTMLElement;
  marks: HTMLElement;
}

/** Its named variables that are not 0, and its effects. */
function marksOf(unit: Unit, epoch: Epoch): string {
  const variables = variablesOf(unit, epoch).flatMap(({ text, value }) => (value === 0 ? [] : [text]));
  const effects = unit.effects.map(({ effect }) => inWords(epoch.description.effects[effect - 1]));
  return [...new Set([...variables, ...effects])].slice(0, mostMarks).join("\n");
}

/** Keeps a figure on the stage for each unit of a picture, and a prop for each thing. */
export class Cast {
  onPick: (unit: number) => void = () => undefined;
  /** The unit that is under the player's cursor, or 0. */
  pointed = 0;
  private readonly group = new Group();
  private readonly actors = new Map<number, Actor>();
  private readonly props = new Map<number, Prop>();
  /** The name over each pickup, by its key. */
  private readonly captions = new Map<number, HTMLElement>();

  constructor(
    readonly pack: Pack,
    private readonly stage: Stage,
    private readonly labels: HTMLElement,
    private readonly isGhost: boolean,
  ) {
    stage.world.add(this.group);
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
      const { unit } = drawn;
      const { figure, plate, name, health, marks } = this.actors.get(unit.id) ?? this.enrol(drawn);
      const side = this.sideOf(unit, self?.unit);
      figure.update(drawn, side, matchSeconds, seconds);
      setText(name, this.isGhost ? `changed: ${unit.hp} hp` : (epoch.names.get(unit.id) ?? ""));
      setText(marks, this.isGhost ? "" : marksOf(unit, epoch));
      setShare(tinted(health, side), unit.hp / this.pack.greatestHp(unit));
      plate.classList.toggle("locked", self?.unit.lock === unit.id);
      plate.classList.toggle("pointed", this.pointed === unit.id);
      const isFar = figure.getWorldPosition(new Vector3()).distanceTo(this.stage.camera.position) > furthestPlate;
      plate.hidden = isFar || (this.isGhost ? drawn !== self : drawn === self && epoch.welcome.seat !== 0);
      plate.classList.toggle("fallen", unit.hp === 0);
      plate.classList.toggle("stealthy", unit.isStealthy);
      this.stage.pin(plate, new Vector3(0, (unit.hp > 0 ? 1 : 0.25) * figure.height + 0.15, 0).add(figure.position));
    }
    this.updateProps(picture, matchSeconds);
  }

  /** After `update`. It fades the labels of what a wall hides, and hides a figure that the camera is pushed into. */
  fitToView(eye: Vector3, obstacles: Obstacles): void {
    const fade = (label: HTMLElement, point: Vector3): void => {
      if (!label.hidden) label.classList.toggle("covered", openShare(eye, point, obstacles) < 1);
    };
    for (const { figure, plate } of this.actors.values()) {
      fade(plate, new Vector3(0, 0.8 * figure.height, 0).add(figure.position));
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
    strike(this.group);
  }

  private sideOf({ type, team }: Unit, self: Unit | undefined): string {
    if (this.isGhost) return "#62b6ff";
    if (this.pack.ids.unitTypes[type].kind === UnitKind.Prop) return "#c9d6ff";
    return team === self?.team ? "#57d38c" : "#ff6161";
  }

  private updateProps({ things }: Picture, matchSeconds: number): void {
    const present = new Set(things.map(({ key }) => key));
    for (const [key, prop] of this.props) if (!present.has(key) && this.props.delete(key)) strike(prop);
    for (const [key, caption] of this.captions) if (!present.has(key) && this.captions.delete(key)) caption.remove();
    for (const drawn of things) {
      const prop = this.props.get(drawn.key) ?? new Prop(this.pack, drawn);
      if (!prop.parent) this.group.add(prop);
      this.props.set(drawn.key, prop);
      prop.update(drawn, matchSeconds);
      if (drawn.thing.stage === ThingStage.Pickup && !this.isGhost) this.updateCaption(drawn, prop);
    }
  }

  private updateCaption({ thing, key }: DrawnThing, prop: Prop): void {
    const { id, name } = this.pack.ids.items[thing.type - 1];
    const caption = this.captions.get(key) ?? this.labels.appendChild(make("div", "caption"));
    this.captions.set(key, caption);
    setText(caption, name || inWords(id));
    caption.hidden = prop.getWorldPosition(new Vector3()).distanceTo(this.stage.camera.position) > furthestCaption;
    this.stage.pin(caption, new Vector3(0, 0.9, 0).add(prop.position));
  }

  private enrol(drawn: DrawnUnit): Actor {
    const { unit } = drawn;
    const figure = new Figure(this.pack, unit.type, this.isGhost);
    const [name, health, marks] = [make("div", "name"), bar("", 1, ""), make("div", "marks")];
    const plate = this.labels.appendChild(make("div", this.isGhost ? "plate changed" : "plate", marks, name, health));
    plate.addEventListener("click", () => this.onPick(unit.id));
    figure.appear(drawn);
    this.group.add(figure, figure.weapon.trail);
    const actor = { figure, plate, name, health, marks };
    this.actors.set(unit.id, actor);
    return actor;
  }

  private dismiss(id: number): void {
    const actor = this.actors.get(id);
    if (!actor) return;
    this.actors.delete(id);
    actor.plate.remove();
    strike(actor.figure.weapon.trail);
    strike(actor.figure);
  }
}
