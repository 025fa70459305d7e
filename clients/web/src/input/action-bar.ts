import { type Own, type Picture, Role } from "@riposte/client";

import { button, inWords, make, setShare, setText } from "../dom.js";
import type { Pack } from "../pack.js";
import { type Binding, nameOfKey } from "./bindings.js";

/** On a touch screen, more buttons than this would leave no room for thumbs, so the lesser ones fold away. */
const mostUnfolded = 8;

type Skill = Own["skills"][number];

/** One of the pack's buttons, under the name of the skill that it begins. */
class ActionButton {
  readonly element: HTMLElement;
  readonly key = make("kbd");
  private readonly label = make("span", "label");
  private readonly note = make("span", "note");
  private readonly charges = make("span", "charges");
  /** The longest wait seen of the present cooldown. */
  private longest = 0;

  constructor(public binding: Binding) {
    const kind = binding.role === Role.Attack ? "attack" : binding.role === Role.Other ? "lesser" : "";
    this.element = Object.assign(make("button", kind, this.key, this.label, this.note, this.charges), { tabIndex: -1 });
    this.element.dataset.button = binding.button;
    this.element.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  update({ own, isPredicted, refusedButtons }: Picture, pack: Pack, tickRate: number): void {
    const { button, slots, role, isOffered } = this.binding;
    const skills = slots.flatMap((slot) => own?.skills.find((each) => each.slot === slot - 1) ?? []);
    const idOf = ({ skill }: Skill): string => pack.ids.skills[skill - 1];
    const nameOf = (skill: Skill): string => pack.row("skills", idOf(skill))?.name ?? inWords(idOf(skill));
    const main = skills.at(0);
    setText(this.label, main && role !== Role.Jump ? nameOf(main) : inWords(button));
    // A button may begin several skills, such as a heavier blow when it is held.
    const waiting = skills.find(({ readyIn }) => readyIn > 0);
    const ticks = waiting?.readyIn ?? 0;
    this.longest = ticks > 0 ? Math.max(ticks, this.longest) : 0;
    const isSpent = waiting === main && main?.charges === 0;
    setShare(this.element, isSpent ? ticks / this.longest : 0);
    setText(this.note, waiting ? `${waiting === main ? "" : nameOf(waiting)} ${(ticks / tickRate).toFixed(1)}` : "");
    const charged = skills.find((each) => each.charges > 1 || pack.row("skills", idOf(each))?.charges);
    setText(this.charges, charged ? `×${charged.charges}` : "");
    // Only the predictor can try the pack's conditions.
    const isRefused = isPredicted
      ? ((refusedButtons >>> pack.ids.buttons.indexOf(button)) & 1) === 1
      : slots.length > 0 && skills.every(({ charges }) => charges === 0);
    this.element.classList.toggle("refused", isRefused || !isOffered);
  }
}

/** The buttons along the bottom, with their keys, cooldowns and charges. */
export class ActionBar {
  readonly element = make("div");
  private readonly more = Object.assign(
    button(() => setText(this.more, this.element.classList.toggle("unfolded") ? "fewer" : "more"), "more"),
    { className: "more" },
  );
  private buttons = new Map<string, ActionButton>();

  /** `onTouch` is for a pointer that goes down on a button. */
  constructor(private readonly onTouch: (button: string, event: PointerEvent) => void) {}

  bind(bindings: Binding[], hasPad: boolean): void {
    this.buttons = new Map(bindings.map((each) => [each.button, this.buttons.get(each.button) ?? this.make(each)]));
    for (const binding of bindings) {
      const shown = Object.assign(this.buttons.get(binding.button) as ActionButton, { binding });
      setText(shown.key, nameOfKey(binding, hasPad));
    }
    this.element.replaceChildren(...[...this.buttons.values()].map(({ element }) => element));
    if (bindings.length > mostUnfolded) this.element.querySelector(".lesser")?.before(this.more);
  }

  update(picture: Picture, held: Set<string>, pack: Pack, tickRate: number): void {
    for (const [name, shown] of this.buttons) {
      shown.update(picture, pack, tickRate);
      shown.element.classList.toggle("down", held.has(name));
    }
  }

  private make(binding: Binding): ActionButton {
    const made = new ActionButton(binding);
    made.element.addEventListener("pointerdown", (event) => this.onTouch(binding.button, event));
    return made;
  }
}
