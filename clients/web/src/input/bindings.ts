import { Role, type Unit } from "@riposte/client";

import type { Control, Pack } from "../pack.js";

export interface Binding {
  button: string;
  role: Role;
  /** One more than an index into the description's slots, or 0. */
  slot: number;
  /** A KeyboardEvent's code, or `Mouse` and a button's number. */
  key: string;
  /** A button of the standard gamepad. */
  pad: number | undefined;
}

const spareKeys =
  "KeyG KeyT KeyB KeyX Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 KeyY KeyU KeyI KeyO KeyP KeyH " +
  "KeyJ KeyK KeyL KeyN KeyM KeyZ KeyC Comma Period Slash Semicolon Minus Equal BracketLeft BracketRight";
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

/** A key and a gamepad's button for each button that the movesets of the unit, and of what it drives, answer to. */
export function bindingsFor(unit: Unit, pack: Pack, driven?: Unit): Binding[] {
  const controls = new Map<string, Control>();
  const given = new Map<string, string>();
  const own = pack.movesetsOf(unit);
  for (const id of [...own, ...(driven ? pack.movesetsOf(driven) : [])]) {
    for (const control of pack.ids.movesets.find((moveset) => moveset.id === id)?.controls ?? []) {
      const button = pack.ids.buttons[control.button];
      // A player is told no cooldowns but its own unit's.
      if (!controls.has(button)) controls.set(button, own.includes(id) ? control : { ...control, slot: 0 });
    }
    for (const [, button, key] of pack.cell("movesets", "client_keys", { id }).matchAll(/(\S+)=(\S+)/g)) {
      if (!given.has(button)) given.set(button, key);
    }
  }
  const taken = new Set<string | number | undefined>(given.values());
  const take = <Choice extends string | number>(list: Choice[]): Choice | undefined => {
    const free = list.find((choice) => !taken.has(choice));
    taken.add(free);
    return free;
  };
  // The main attack gets the gamepad's main button too.
  const isMain = (button: string): number => Number(given.get(button) === "Mouse0");
  const ordered = [...controls].sort(([first], [second]) => isMain(second) - isMain(first));
  return [...choices].flatMap(([role, { keys, pads }]) =>
    ordered
      .filter(([, control]) => control.role === role)
      .map(([button, { slot }]) => ({
        button,
        role,
        slot,
        key: given.get(button) ?? take(`${keys} ${spareKeys}`.split(" ")) ?? "",
        pad: take([...pads, ...sparePads]),
      })),
  );
}

export function nameOfKey({ key, pad }: Binding, hasPad: boolean): string {
  if (hasPad && pad !== undefined) return padNames[pad];
  const mouse = ["Click", "Middle click", "Right click"][Number(key.replace("Mouse", ""))] as string | undefined;
  return key.startsWith("Mouse") && mouse ? mouse : key.replace(/^(Key|Digit)|Left$/, "");
}
