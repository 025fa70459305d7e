import { button } from "../dom.js";

/** As in viewer.css: a screen that has room for only one panel. */
const smallScreen = "(max-width: 899px), (max-height: 559px)";

/** A button for each panel, which shows and hides it. On a small screen they start closed, and open one at a time. */
export class Tabs {
  readonly buttons: HTMLElement[];
  private readonly panels: HTMLElement[];

  constructor(panels: Record<string, HTMLElement>) {
    this.panels = Object.values(panels);
    this.buttons = Object.entries(panels).map(([name, panel]) => button(() => this.toggle(panel), name));
    this.show(() => !this.isCramped);
  }

  /** For when something else needs the room. */
  makeRoom(): void {
    if (this.isCramped) this.show(() => false);
  }

  private get isCramped(): boolean {
    return matchMedia(smallScreen).matches;
  }

  private toggle(chosen: HTMLElement): void {
    this.show((panel) => (panel === chosen ? panel.hidden : !panel.hidden && !this.isCramped));
  }

  private show(isShown: (panel: HTMLElement) => boolean): void {
    this.panels.forEach((panel, place) => {
      panel.hidden = !isShown(panel);
      this.buttons[place].ariaPressed = String(!panel.hidden);
    });
  }
}
