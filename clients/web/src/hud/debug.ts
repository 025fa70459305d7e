import {
  type Arena,
  type Client,
  type Correction,
  type DrawnUnit,
  type Epoch,
  hurtboxesOf,
  type Picture,
  type PosedHurtbox,
  Shape,
} from "@riposte/client";
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  SphereGeometry,
  Vector3,
} from "three";

import { inWords, make, tinted } from "../dom.js";
import { type Hitbox, isOpen, type Pack } from "../pack.js";
import { NavigationOverlay } from "../scene/navigation.js";
import { radians, type Stage, stretch, strike } from "../scene/stage.js";

const unitsShown = 12;
const correctionsShown = 5;
const windowColours: Record<string, string> = {
  hitbox: "#ff6161",
  guard: "#62b6ff",
  parry: "#c58bff",
  invulnerable: "#ffc857",
  cancel: "#57d38c",
  other: "#6b7890",
};

function wire(geometry: BufferGeometry, color: string, opacity: number): Mesh {
  // It may be inside its unit's model, or exactly on it.
  const look = { color, wireframe: true, transparent: true, opacity, depthTest: false };
  return new Mesh(geometry, new MeshBasicMaterial(look));
}

function hitboxOf(box: Hitbox, time: number, pack: Pack): Mesh {
  const { base, tip } = pack.pose(box.track, time);
  const length = base.distanceTo(tip);
  const shape =
    box.shape === Shape.Sphere
      ? new SphereGeometry(box.radius, 10, 6).translate(0, 0, length / 2)
      : box.shape === Shape.Box
        ? new BoxGeometry(box.width, box.height, length)
        : new CapsuleGeometry(box.radius, length, 2, 8).rotateX(Math.PI / 2);
  const mesh = isOpen(box, time) ? wire(shape, windowColours.hitbox, 0.9) : wire(shape, "#ffffff", 0.4);
  stretch(mesh, base, tip);
  mesh.scale.z = 1;
  return mesh;
}

function hurtboxOf({ base, tip, radius, blocks }: PosedHurtbox, colour: string): Mesh {
  const [from, to] = [new Vector3(...base), new Vector3(...tip)];
  const shape = new CapsuleGeometry(radius, from.distanceTo(to), 3, 10).rotateX(Math.PI / 2);
  const mesh = wire(shape, blocks ? windowColours.guard : colour, 0.35);
  stretch(mesh, from, to);
  mesh.scale.z = 1;
  return mesh;
}

export function boxesOf(drawn: DrawnUnit, pack: Pack): Group {
  const colour = pack.hasWindow(drawn, "invulnerable") ? windowColours.invulnerable : "#57d38c";
  const boxes = new Group();
  boxes.position.set(...drawn.position);
  boxes.rotation.y = radians(drawn.yaw);
  for (const box of hurtboxesOf({ ...drawn, position: [0, 0, 0], yaw: 0 }, pack.ids)) boxes.add(hurtboxOf(box, colour));
  for (const { state, time } of pack.statesOf(drawn)) {
    // A blade is drawn through its whole state, so that it can be seen to keep to the model's.
    const open = state.hitboxes.filter((box) => isOpen(box, time));
    const byTrack = new Map(state.hitboxes.map((box) => [box.track, box]));
    for (const { track } of open) byTrack.delete(track);
    for (const box of [...open, ...byTrack.values()]) boxes.add(hitboxOf(box, time, pack));
  }
  return boxes;
}

function span(from: number, to: number, colour: string): HTMLElement {
  const made = tinted(make("i"), colour);
  Object.assign(made.style, { left: `${99 * from}%`, width: `${100 * (to - from)}%` });
  return made;
}

/** A row for each button that leads out of the own unit's present states. */
function cancelWindowsOf({ cancelWindows, units, own }: Picture, { ids }: Pack): HTMLElement[] {
  const animations = units.find(({ unit }) => unit.id === own?.unit)?.animations;
  return cancelWindows.map(({ opens, closes, layer, button, target, isOpen }) => {
    const time = animations?.[layer]?.time ?? 0;
    return make(
      "div",
      "cancel",
      make("span", isOpen ? "" : "dim", `${inWords(ids.buttons[button])} → ${ids.states[target].id}`),
      make("div", "windows", span(opens, closes, windowColours.cancel), span(time, time, "#fff")),
    );
  });
}

function correctionLineOf({ tick, field, distance, wasInputLate }: Correction): HTMLElement {
  const cause = wasInputLate ? " · late input" : "";
  return make("div", "correction", make("span", "dim", `${tick} `), `${field} ${distance.toFixed(3)} m${cause}`);
}

function sectionOf(title: string, className: string, rows: HTMLElement[]): HTMLElement {
  return make("section", className, make("h3", "", rows.length > 0 ? title : `${title}: none`), ...rows);
}

function timelinesOf(drawn: DrawnUnit, epoch: Epoch, pack: Pack): HTMLElement[] {
  return pack
    .statesOf(drawn)
    .flatMap(({ state, time }, layer) => [
      make(
        "div",
        "",
        make("span", "dim", layer === 0 ? `${epoch.names.get(drawn.unit.id)} ` : "+ "),
        `${state.id} ${time.toFixed(2)}`,
      ),
      make(
        "div",
        "windows",
        ...state.windows.map(({ kind, opens, closes }) =>
          span(opens, closes, windowColours[kind] ?? windowColours.other),
        ),
        ...state.hitboxes.map(({ opens, closes }) => span(opens, closes, windowColours.hitbox)),
        span(time, time, "#fff"),
      ),
    ]);
}

/** Hitboxes, hurtboxes and the navigation mesh, the nearest units' states, the connection, and how prediction fares. */
export class Debug {
  readonly element = Object.assign(make("div", "debug panel"), { hidden: true });
  private boxes = new Group();
  private navigation: NavigationOverlay | null = null;
  private counted = { at: 0, down: 0, up: 0, text: "" };
  /** The newest first. */
  private corrections: Correction[] = [];

  constructor(private readonly stage: Stage) {}

  toggle(): void {
    this.element.hidden = !this.element.hidden;
  }

  addCorrection(correction: Correction): void {
    this.corrections = [correction, ...this.corrections].slice(0, correctionsShown);
  }

  close(): void {
    strike(this.boxes);
    this.showNavigation(undefined);
  }

  update(picture: Picture, client: Client, epoch: Epoch, pack: Pack, focus: Vector3): void {
    strike(this.boxes);
    this.showNavigation(this.element.hidden ? undefined : epoch.arena);
    this.count(client);
    if (this.element.hidden) return;
    const away = ({ position }: DrawnUnit): number => focus.distanceTo(new Vector3(...position));
    const nearest = [...picture.units]
      .sort((first, second) => away(first) - away(second))
      .slice(0, unitsShown)
      .sort((first, second) => first.unit.id - second.unit.id);
    this.boxes = new Group();
    for (const drawn of nearest) this.boxes.add(boxesOf(drawn, pack));
    this.stage.world.add(this.boxes);
    const key = Object.entries(windowColours).map(([kind, colour]) => {
      const name = make("span", "", `${kind} `);
      name.style.color = colour;
      return name;
    });
    const fault = client.session.predictionFault;
    this.element.replaceChildren(
      make("div", "", `tick ${Math.floor(picture.tick)} · round trip ${Math.round(epoch.clock.roundTrip)} ms`),
      make("div", "", this.counted.text),
      make("div", "", picture.isPredicted ? "predicted" : `not predicted${fault && `: ${fault}`}`),
      ...(this.navigation ? [make("div", "navigation", this.navigation.summary)] : []),
      ...(picture.isPredicted ? this.predictionOf(picture, pack) : []),
      make("h3", "", "States"),
      make("div", "", ...key),
      ...nearest.flatMap((drawn) => timelinesOf(drawn, epoch, pack)),
    );
  }

  private showNavigation(arena: Arena | undefined): void {
    if (arena === this.navigation?.arena) return;
    if (this.navigation) strike(this.navigation);
    this.navigation = arena ? new NavigationOverlay(arena) : null;
    if (this.navigation) this.stage.world.add(this.navigation);
  }

  private predictionOf(picture: Picture, pack: Pack): HTMLElement[] {
    return [
      sectionOf("Corrections", "", this.corrections.map(correctionLineOf)),
      sectionOf("Cancel windows", "cancels", cancelWindowsOf(picture, pack)),
    ];
  }

  private count({ bytesReceived: down, bytesSent: up }: Client): void {
    const at = performance.now();
    const rate = (bytes: number): string => (bytes / (at - this.counted.at)).toFixed(1);
    if (at - this.counted.at < 1000) return;
    this.counted = {
      at,
      down,
      up,
      text: `${rate(down - this.counted.down)} kB/s down · ${rate(up - this.counted.up)} up`,
    };
  }
}
