import {
  AttachmentKind,
  type Client,
  type DrawnUnit,
  type Epoch,
  type Picture,
  Role,
  stepsPerMetre,
  type Unit,
} from "@riposte/client";
import { Ray, Vector3 } from "three";

import { button, inWords, make, setShare, setText } from "../dom.js";
import type { Pack } from "../pack.js";
import type { Obstacles, Orbit } from "../scene/orbit.js";
import { degrees, radians, type Stage } from "../scene/stage.js";
import { type Binding, bindingsFor, nameOfKey } from "./bindings.js";
import type { Devices } from "./devices.js";
import { pointedAt } from "./pointing.js";

/** Metres from the unit, and for a cursor from the camera. */
const [nearestAim, furthestAim, furthestCursor] = [2, 60, 120];
/** On a touch screen, more buttons than this would leave no room for thumbs, so the lesser ones fold away. */
const mostUnfolded = 8;

const key = (name: string): HTMLElement => make("b", "", name);

/** What is aimed at, and from. */
export function chestOf(drawn: DrawnUnit, pack: Pack): Vector3 {
  const height = pack.ids.unitTypes[drawn.unit.type].height - drawn.unit.stoop / stepsPerMetre;
  return new Vector3(0, (2 / 3) * height, 0).add(new Vector3(...drawn.position));
}

/** Turns a player's hands into a client's controls, and shows those controls with their cooldowns. */
export class Pilot {
  readonly element: HTMLElement;
  private readonly row = make("div");
  private readonly more = Object.assign(
    button(() => setText(this.more, this.row.classList.toggle("unfolded") ? "fewer" : "more"), "more"),
    { className: "more" },
  );
  private readonly lookKey = key("mouse");
  private readonly escapeHint = make("span", "", " · ", key("Esc"), " free the pointer");
  private shown: { binding: Binding; element: HTMLElement; note: HTMLElement }[] = [];
  private boundFor = "";
  /** By the code that holds each, so that it is let go even if the keys have changed meanwhile. */
  private readonly held = new Map<string, string>();
  /** The longest wait seen of each slot's present cooldown. */
  private readonly cooldowns = new Map<number, number>();

  constructor(
    private readonly client: Client,
    private readonly devices: Devices,
    private readonly orbit: Orbit,
    private readonly stage: Stage,
  ) {
    this.element = make(
      "div",
      "actions",
      this.row,
      make(
        "small",
        "",
        make(
          "span",
          "by-keys",
          key("WASD"),
          " move · ",
          this.lookKey,
          " look · ",
          key("wheel"),
          " zoom · ",
          key("V"),
          " aim",
          this.escapeHint,
        ),
        make("span", "by-touch", "Drag on the left to move, and on the right to look"),
        make("span", "by-pad", "Left stick to move · right stick to look · Back to aim"),
      ),
    );
  }

  press(code: string, isDown: boolean): boolean {
    const bound = this.shown.find(({ binding }) => [binding.key, `Pad${binding.pad}`, binding.button].includes(code));
    const name = isDown ? bound?.binding.button : this.held.get(code);
    bound?.element.classList.toggle("down", isDown);
    if (name === undefined) return false;
    if (isDown) this.held.set(code, name);
    else this.held.delete(code);
    this.client[isDown ? "hold" : "release"](name);
    return true;
  }

  /** Call it before the picture is made, so that the picture shows it. */
  steer(): void {
    const { x, y } = this.devices.push;
    const yaw = radians(this.orbit.yaw);
    this.client.move = { x: x * Math.cos(yaw) + y * Math.sin(yaw), z: y * Math.cos(yaw) - x * Math.sin(yaw) };
  }

  /** Whether the player points with the middle of the view, and not with a cursor. */
  hasCrosshair({ ids }: Pack): boolean {
    return this.orbit.aims || (ids.usesCursor && !this.devices.cursor);
  }

  update(self: DrawnUnit, picture: Picture, epoch: Epoch, pack: Pack, obstacles: Obstacles): void {
    const { client, orbit } = this;
    const { usesCursor } = pack.ids;
    const mount = pack.mountOf(self, picture.units);
    this.devices.keepsCursor = usesCursor && !orbit.aims;
    setText(this.lookKey, this.devices.keepsCursor ? "drag" : "mouse");
    this.escapeHint.hidden = this.devices.keepsCursor;
    const cursor = this.devices.keepsCursor ? this.devices.cursor : null;
    const pointed = usesCursor || orbit.aims ? this.pointed(cursor, self, picture, pack, obstacles) : undefined;
    client.point = usesCursor && pointed ? pointed.point.toArray() : null;
    client.target = usesCursor && pointed ? pointed.unit : 0;
    const lock = picture.units.find(({ unit }) => unit.id === self.unit.lock);
    // With no crosshair, the camera looks to one side of the locked unit, and the aim must not.
    const aimed = lock && !orbit.aims ? chestOf(lock, pack) : orbit.aims || cursor ? pointed?.point : undefined;
    const way = aimed?.sub(chestOf(self, pack));
    // A cursor is on the ground, but a shot toward it is not meant for the ground.
    if (cursor && !lock && [0, self.unit.id].includes(client.target)) way?.setY(0);
    client.aim = way
      ? { yaw: degrees(Math.atan2(way.x, way.z)), pitch: degrees(Math.atan2(way.y, Math.hypot(way.x, way.z))) }
      : { yaw: orbit.yaw, pitch: 0 };
    this.bind(self, pack, pack.attachmentOf(self.unit) === AttachmentKind.Drive ? mount?.unit : undefined);
    this.showCooldowns(picture, epoch);
  }

  /** What is under the cursor, or with none the crosshair, which looks past the player and all that it rides with. */
  private pointed(
    cursor: Devices["cursor"],
    self: DrawnUnit,
    { units }: Picture,
    pack: Pack,
    obstacles: Obstacles,
  ): { point: Vector3; unit: number } {
    const sight = cursor ? this.stage.sightThrough(cursor) : new Ray(this.orbit.pivot, this.orbit.forward);
    const rootOf = (drawn: DrawnUnit): DrawnUnit => pack.mountOf(drawn, units) ?? drawn;
    const own = rootOf(self);
    const bodies = units.filter((each) => each.unit.hp > 0 && (cursor !== null || rootOf(each) !== own));
    const { distance, unit } = pointedAt(sight, cursor ? furthestCursor : furthestAim, bodies, pack.ids, obstacles);
    return { point: sight.at(Math.max(cursor ? 0 : nearestAim, distance), new Vector3()), unit };
  }

  private bind({ unit }: DrawnUnit, pack: Pack, driven: Unit | undefined): void {
    const movesets = [unit, driven].map((each) => each && pack.movesetsOf(each));
    const wanted = [pack.ids.packHash, this.devices.hasPad, ...movesets].join();
    if (wanted === this.boundFor) return;
    this.boundFor = wanted;
    this.element.classList.toggle("with-pad", this.devices.hasPad);
    this.shown = bindingsFor(unit, pack, driven).map((binding) => {
      const note = make("span", "note");
      const element = make(
        "button",
        binding.role === Role.Attack ? "attack" : binding.role === Role.Other ? "lesser" : "",
        make("kbd", "", nameOfKey(binding, this.devices.hasPad)),
        inWords(binding.button),
        note,
      );
      element.tabIndex = -1;
      element.addEventListener("pointerdown", () => this.press(binding.button, true));
      element.addEventListener("contextmenu", (event) => event.preventDefault());
      for (const type of ["pointerup", "pointerleave"]) {
        element.addEventListener(type, () => this.press(binding.button, false));
      }
      return { binding, element, note };
    });
    this.row.replaceChildren(...this.shown.map(({ element }) => element));
    if (this.shown.length > mostUnfolded) this.row.querySelector(".lesser")?.before(this.more);
  }

  private showCooldowns({ own }: Picture, { welcome }: Epoch): void {
    for (const {
      binding: { slot },
      element,
      note,
    } of this.shown) {
      const skill = own?.skills.find((each) => each.slot === slot - 1);
      const ticks = skill?.readyIn ?? 0;
      const longest = ticks > 0 ? Math.max(ticks, this.cooldowns.get(slot) ?? 0) : 0;
      this.cooldowns.set(slot, longest);
      setShare(element, longest > 0 ? ticks / longest : 0);
      const charges = skill && skill.charges > 1 ? ` ×${skill.charges}` : "";
      setText(note, ticks > 0 ? ` ${(ticks / welcome.tickRate).toFixed(1)}` : charges);
    }
  }
}
