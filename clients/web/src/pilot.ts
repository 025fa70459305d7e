import { Blocks, type Client, type DrawnUnit, type Epoch, type Picture, Role } from "@riposte/client";
import { Ray, Vector3 } from "three";

import { type Binding, bindingsFor, nameOfKey } from "./bindings.js";
import type { Devices } from "./devices.js";
import { button, inWords, make, setShare, setText } from "./dom.js";
import type { Obstacles, Orbit } from "./orbit.js";
import type { Pack } from "./pack.js";
import { degrees, radians } from "./stage.js";

const furthestAim = 60;
/** On a touch screen, more buttons than this would leave no room for thumbs, so the lesser ones fold away. */
const mostUnfolded = 8;

/** What is aimed at, and from. */
export function chestOf(drawn: DrawnUnit, pack: Pack): Vector3 {
  return new Vector3(0, 0.7 * pack.ids.unitTypes[drawn.unit.type].height, 0).add(new Vector3(...drawn.position));
}

/** Turns a player's hands into a client's controls, and shows those controls with their cooldowns. */
export class Pilot {
  readonly element: HTMLElement;
  private readonly row = make("div");
  private readonly more = Object.assign(
    button(() => setText(this.more, this.row.classList.toggle("unfolded") ? "fewer" : "more"), "more"),
    { className: "more" },
  );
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
  ) {
    const key = (name: string): HTMLElement => make("b", "", name);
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
          key("mouse"),
          " look · ",
          key("wheel"),
          " zoom · ",
          key("V"),
          " aim · ",
          key("Esc"),
          " free the pointer",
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

  update(self: DrawnUnit, picture: Picture, epoch: Epoch, pack: Pack, obstacles: Obstacles): void {
    const chest = (drawn: DrawnUnit): Vector3 => chestOf(drawn, pack);
    const others = picture.units.filter((each) => each !== self && each.unit.hp > 0).map(chest);
    const lock = picture.units.find(({ unit }) => unit.id === self.unit.lock);
    // With no crosshair, the camera looks to one side of the locked unit, and the aim must not.
    const target = this.orbit.aims ? this.aimedAt(others, obstacles) : lock && chest(lock);
    const way = target?.sub(chest(self));
    this.client.aim = way
      ? { yaw: degrees(Math.atan2(way.x, way.z)), pitch: degrees(Math.atan2(way.y, Math.hypot(way.x, way.z))) }
      : { yaw: this.orbit.yaw, pitch: 0 };
    this.bind(self, pack);
    this.showCooldowns(picture, epoch);
  }

  /** What is under the crosshair: the nearest unit, or wall or floor that stops shots. */
  private aimedAt(units: Vector3[], obstacles: Obstacles): Vector3 {
    const sight = new Ray(this.orbit.pivot, this.orbit.forward);
    const wall = obstacles.distanceAlong(sight, furthestAim, Blocks.Shots);
    const met = units.filter((unit) => sight.distanceToPoint(unit) < 0.7).map((unit) => unit.distanceTo(sight.origin));
    return sight.at(Math.max(2, Math.min(wall, ...met)), new Vector3());
  }

  private bind({ unit }: DrawnUnit, pack: Pack): void {
    const wanted = [pack.ids.packHash, this.devices.hasPad, ...pack.movesetsOf(unit)].join();
    if (wanted === this.boundFor) return;
    this.boundFor = wanted;
    this.element.classList.toggle("with-pad", this.devices.hasPad);
    this.shown = bindingsFor(unit, pack).map((binding) => {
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
