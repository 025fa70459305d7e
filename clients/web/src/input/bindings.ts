import { Role, type Unit } from "@riposte/client";

import type { Pack } from "../pack.js";

export interface Binding {
  button: string;
  role: Role;
  /** Those whose skills it may begin, the usual one first. Each is one more than an index into the description's. */
  slots: number[];
  /** If not, it came with a weapon that has gone, and only keeps its place. */
  isOffered: boolean;
  /** A KeyboardEvent's code, or `Mouse` and a button's number. */
  key: string;
  /** A button of the standard gamepad. */
  pad: number | undefined;
}

const spareKeys =
  "KeyG KeyT KeyB KeyX Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 KeyY KeyU KeyI KeyO KeyP KeyH " +
  "KeyJ KeyK KeyN KeyM KeyZ KeyC Comma Period Slash Semicolon Minus Equal BracketLeft BracketRight";
const sparePads = [10, 6, 12, 13, 14, 15, 4, 5, 7, 3, 1, 0];
/** The choices for each role, best first. Roles with few are served first. */
const choices = new Map([
  [Role.Jump, { keys: "Space", pads: [0] }],
  [Role.Dodge, { keys: "KeyQ", pads: [1] }],
  [Role.Guard, { keys: "KeyE", pads: [4] }],
  [Role.Lock, { keys: "Tab", pads: [11] }],
  [Role.Attack, { keys: "Mouse0 Mouse2 KeyF KeyR Digit1 Digit2 Digit3 Digit4", pads: [2, 3, 7, 5] }],
  [Role.Other, { keys: "KeyR Digit1 Digit2 Digit3 ShiftLeft", pads: [] }],
]);
const padNames = "A B X Y LB RB LT RT Back Start L3 R3 ↑ ↓ ← →".split(" ");

/** What the movesets' `client_keys` say, by button. The first moveset that names a button decides. */
function givenKeys(movesets: string[], pack: Pack): Map<string, string> {
  const pairs = movesets.flatMap((id) => [...pack.cell("movesets", "client_keys", { id }).matchAll(/(\S+)=(\S+)/g)]);
  return new Map(pairs.reverse().map(([, button, key]) => [button, key]));
}

/** By button. The uppermost moveset that answers to a button says what it is for. */
function controlsOf(own: string[], driven: string[], pack: Pack): Map<string, Pick<Binding, "role" | "slots">> {
  const controls = new Map<string, Pick<Binding, "role" | "slots">>();
  for (const id of [...own, ...driven]) {
    const moveset = pack.ids.movesets.find((each) => each.id === id);
    for (const { button, role, slot, otherSlots } of moveset?.controls ?? []) {
      const control = controls.get(pack.ids.buttons[button]) ?? { role, slots: [] };
      // A player is told no cooldowns but its own unit's.
      if (own.includes(id)) control.slots.push(...[slot, ...otherSlots].filter((each) => each > 0));
      controls.set(pack.ids.buttons[button], control);
    }
  }
  return controls;
}

/** Gives each of a unit's buttons a key and a gamepad's button, which it keeps whatever is picked up or dropped. */
export class Keymap {
  private readonly bound = new Map<string, Binding>();

  /** For the buttons that the movesets of the unit, and of what it drives, answer to. */
  bindingsFor(unit: Unit, pack: Pack, driven?: Unit): Binding[] {
    const [own, steered] = [pack.movesetsOf(unit), driven ? pack.movesetsOf(driven) : []];
    const controls = controlsOf(own, steered, pack);
    // The keys of a weapon that it may yet find are kept free.
    const ofItems = pack.rowsOf("items").flatMap(({ moveset }) => moveset ?? []);
    const given = givenKeys([...own, ...steered, ...ofItems], pack);
    // The main attack gets the gamepad's main button too.
    const isMain = (button: string): number => Number(given.get(button) === "Mouse0");
    const ordered = [...controls].sort(([first], [second]) => isMain(second) - isMain(first));
    for (const role of choices.keys()) {
      for (const [button] of ordered.filter(([, each]) => each.role === role)) {
        if (!this.bound.has(button)) this.add(button, role, given);
      }
    }
    return [...choices.keys()]
      .flatMap((role) => [...this.bound.values()].filter((each) => each.role === role))
      .map((each) => ({ ...each, slots: controls.get(each.button)?.slots ?? [], isOffered: controls.has(each.button) }))
      .filter(({ role, isOffered }) => isOffered || role === Role.Attack);
  }

  private add(button: string, role: Role, given: Map<string, string>): void {
    const { keys = "", pads = [] } = choices.get(role) ?? {};
    const taken = new Set([...this.bound.values()].flatMap(({ key, pad }) => [key, pad]));
    const reserved = new Set(given.values());
    const free = `${keys} ${spareKeys}`.split(" ").filter((each) => !reserved.has(each));
    const key = [given.get(button), ...free].find((each) => each && !taken.has(each)) ?? "";
    const pad = [...pads, ...sparePads].find((each) => !taken.has(each));
    this.bound.set(button, { button, role, slots: [], isOffered: true, key, pad });
  }
}

export function nameOfKey({ key, pad }: Binding, hasPad: boolean): string {
  if (hasPad && pad !== undefined) return padNames[pad];
  const mouse = ["Click", "Middle click", "Right click"][Number(key.replace("Mouse", ""))] as string | undefined;
  return key.startsWith("Mouse") && mouse
    ? mouse
    : key.replace(/^(Key|Digit)|(?<!Arrow|Bracket)Left$/, "").replace("Control", "Ctrl");
}
