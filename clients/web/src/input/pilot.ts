import { AttachmentKind, type Client, type DrawnUnit, type Epoch, type Picture, type Unit } from "@riposte/client";

import { make, setText } from "../dom.js";
import type { Pack } from "../pack.js";
import type { Obstacles, Orbit } from "../scene/orbit.js";
import type { Stage } from "../scene/stage.js";
import { ActionBar } from "./action-bar.js";
import { Aiming } from "./aiming.js";
import { type Binding, Keymap } from "./bindings.js";
import type { Devices } from "./devices.js";

const key = (name: string): HTMLElement => make("b", "", name);

/** Turns a player's hands into a client's controls, and shows those controls. */
export class Pilot {
  readonly element: HTMLElement;
  private readonly bar = new ActionBar((button, event) => this.touch(button, event));
  private readonly aiming: Aiming;
  private readonly hints = {
    keys: make("span", "by-keys"),
    touch: make("span", "by-touch"),
    pad: make("span", "by-pad"),
  };
  private hintedFor = "";
  private keymap = new Keymap();
  private bindings: Binding[] = [];
  private boundFor = { unit: "", movesets: "" };
  /** By the key or the pointer that holds each, so that it is let go even if the buttons have changed meanwhile. */
  private readonly held = new Map<string, string>();

  constructor(
    private readonly client: Client,
    private readonly devices: Devices,
    private readonly orbit: Orbit,
    stage: Stage,
  ) {
    this.aiming = new Aiming(devices, orbit, stage);
    this.element = make("div", "actions", this.bar.element, make("small", "", ...Object.values(this.hints)));
  }

  press(code: string, isDown: boolean): boolean {
    if (!isDown) return this.release(code);
    const bound = this.bindings.find(({ key, pad }) => code === key || code === `Pad${pad}`);
    if (bound) this.hold(code, bound.button);
    return bound !== undefined;
  }

  /** Call it before the picture is made, so that the picture shows it. */
  steer(): void {
    const { x, z } = this.orbit.onGround(this.devices.push.x, this.devices.push.y);
    this.client.move = { x, z };
  }

  /** Whether the player points with the middle of the view, and not with a cursor. */
  hasCrosshair({ ids }: Pack): boolean {
    return this.orbit.aims || (ids.usesCursor && !this.devices.cursor && !this.orbit.isFixed);
  }

  update(self: DrawnUnit, picture: Picture, epoch: Epoch, pack: Pack, obstacles: Obstacles): void {
    const { client, orbit } = this;
    const { usesCursor } = pack.ids;
    this.devices.keepsCursor = orbit.isFixed || (usesCursor && !orbit.aims);
    const { yaw, pitch, pointed } = this.aiming.of(self, picture, pack, obstacles);
    client.aim = { yaw, pitch };
    client.point = usesCursor && pointed ? pointed.point.toArray() : null;
    client.target = usesCursor && pointed ? pointed.unit : 0;
    const drives = pack.attachmentOf(self.unit) === AttachmentKind.Drive;
    this.bind(self.unit, pack, drives ? pack.mountOf(self, picture.units)?.unit : undefined);
    this.bar.update(picture, new Set(this.held.values()), pack, epoch.welcome.tickRate);
    this.hint();
  }

  private hold(code: string, button: string): void {
    this.held.set(code, button);
    this.client.hold(button);
  }

  private release(code: string): boolean {
    const button = this.held.get(code);
    if (button === undefined) return false;
    this.held.delete(code);
    if (![...this.held.values()].includes(button)) this.client.release(button);
    return true;
  }

  /** The button stays down until that pointer lifts, wherever it has gone. A thumb aims as it slides. */
  private touch(button: string, event: PointerEvent): void {
    const code = this.devices.holdPointer(event);
    this.release(code);
    this.hold(code, button);
  }

  private bind(unit: Unit, pack: Pack, driven: Unit | undefined): void {
    const wanted = {
      unit: `${pack.ids.packHash} ${unit.type}`,
      movesets: [this.devices.hasPad, ...[unit, driven].map((each) => each && pack.movesetsOf(each))].join(),
    };
    if (wanted.unit !== this.boundFor.unit) this.keymap = new Keymap();
    else if (wanted.movesets === this.boundFor.movesets) return;
    this.boundFor = wanted;
    this.element.classList.toggle("with-pad", this.devices.hasPad);
    this.bindings = this.keymap.bindingsFor(unit, pack, driven);
    this.bar.bind(this.bindings, this.devices.hasPad);
  }

  private hint(): void {
    const { isFixed, canChooseAim } = this.orbit;
    const { keepsCursor } = this.devices;
    const wanted = [isFixed, canChooseAim, keepsCursor].join();
    if (wanted === this.hintedFor) return;
    this.hintedFor = wanted;
    const turns = isFixed ? "aim" : "look";
    const hints = [
      ["WASD", "move"],
      [keepsCursor && !isFixed ? "drag" : "mouse", turns],
      ...(this.orbit.view === "first_person" ? [] : [["wheel", "zoom"]]),
      ...(canChooseAim ? [["V", "aim"]] : []),
      ...(keepsCursor ? [] : [["Esc", "free the pointer"]]),
    ];
    this.hints.keys.replaceChildren(...hints.flatMap(([name, what], i) => [i > 0 ? " · " : "", key(name), ` ${what}`]));
    setText(this.hints.touch, `Drag on the left to move, and on the right to ${turns}`);
    setText(this.hints.pad, `Left stick to move · right stick to ${turns}${canChooseAim ? " · Back to aim" : ""}`);
  }
}
