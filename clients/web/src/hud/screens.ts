import { UnitKind } from "@riposte/client";

import { button, inWords, make, tinted } from "../dom.js";
import type { Pack } from "../pack.js";
import { recall, remember } from "../storage.js";
import { type Result, tableOf } from "./scoreboard.js";

/** Bytes, as the server counts them. */
const longestName = 64;

/** What covers the match, when anything does. */
export class Screens {
  readonly element = Object.assign(make("div", "screen"), { role: "dialog" });

  hide(): void {
    this.element.hidden = true;
  }

  busy(title: string, detail = ""): void {
    this.show("notice", make("h1", "", title), make("div", "dim", detail), make("div", "busy"));
  }

  stop(title: string, detail: string, again: () => void): void {
    this.show("notice", make("h1", "", title), make("p", "dim", detail), button(again, "Start again"));
  }

  result(title: string, result: Result, again: () => void): void {
    this.show("notice", make("h2", "dim", title), ...tableOf(result), button(again, "Start again"));
  }

  choose(pack: Pack, play: (unit: string, name: string) => void, watch: () => void): void {
    const name = Object.assign(make("input"), { placeholder: "Your name", ariaLabel: "Your name" });
    name.value = recall("name") ?? "";
    const start = (unit: string): void => {
      const letters = [...name.value.trim()];
      while (new Blob(letters).size > longestName) letters.pop();
      remember("name", letters.join(""));
      play(unit, letters.join(""));
    };
    const types = [...pack.ids.unitTypes.entries()];
    const heroes = types.filter(([, type]) => type.kind === UnitKind.Hero);
    const cards = (heroes.length > 0 ? heroes : types)
      .slice(0, 60)
      .map(([index, type]) =>
        button(
          () => start(type.id),
          tinted(make("i"), pack.colour("units", type.id)),
          make("b", "", type.name || inWords(type.id)),
          make("small", "", pack.isRanged(index) ? "ranged" : "melee"),
          make("small", "", `${type.hp} hp`),
        ),
      );
    this.show(
      "",
      make("h1", "brand", "Riposte"),
      make("div", "dim", "Choose a fighter"),
      name,
      make("div", "fighters", ...cards),
      button(watch, "Just watch"),
    );
  }

  /** For a gamepad: moves among the buttons, or clicks one. */
  press(code: string): void {
    const buttons = [...this.element.querySelectorAll("button")];
    const place = buttons.findIndex((each) => each === document.activeElement);
    if (code === "Pad0") buttons.at(Math.max(0, place))?.click();
    if (code === "Pad14" || code === "Pad15")
      buttons.at((place + (code === "Pad14" ? -1 : 1)) % buttons.length)?.focus();
  }

  private show(kind: string, ...children: HTMLElement[]): void {
    document.exitPointerLock?.();
    this.element.className = `screen ${kind}`;
    this.element.hidden = false;
    this.element.replaceChildren(make("div", "panel", ...children));
  }
}
