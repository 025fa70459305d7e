import { type Client, type Epoch, type Loadout, Phase } from "@riposte/client";

import { button, inWords, make, setText } from "../dom.js";

export function titleOf({ id, name }: Loadout): string {
  return name || inWords(id);
}

/** The loadouts that the mode offers. The list unfolds by itself whenever the player has nothing else to do. */
export class LoadoutPicker {
  private readonly title = make("span");
  private readonly list = make("div");
  readonly element = make(
    "div",
    "loadouts panel",
    button(() => (this.list.hidden = !this.list.hidden), this.title, make("kbd", "", "L")),
    this.list,
  );
  private epoch: Epoch | null = null;
  private buttons = new Map<Loadout, HTMLElement>();
  /** The last that was asked for, so that stepping goes on past one that was refused. */
  private asked: Loadout | undefined;
  private wasIdle: boolean | undefined;

  constructor(private readonly client: Client) {
    this.element.hidden = true;
  }

  /** For a key or a gamepad, which cannot point. */
  chooseNext(): void {
    const offered = [...this.buttons.keys()];
    const last = this.asked ?? this.epoch?.standing.loadout;
    if (offered.length > 0) this.choose(offered[(offered.findIndex((each) => each === last) + 1) % offered.length]);
  }

  update(epoch: Epoch): void {
    if (epoch !== this.epoch) this.fill(epoch);
    const { loadout, nextLoadout } = epoch.standing;
    const { phase } = epoch.world.scoreboard;
    const isIdle = phase !== Phase.Playing || epoch.isWaiting || epoch.ownUnit?.hp === 0;
    if (isIdle !== this.wasIdle) this.list.hidden = !isIdle;
    this.wasIdle = isIdle;
    this.element.hidden = this.buttons.size === 0 || phase === Phase.Over;
    const now = loadout ? `Loadout: ${titleOf(loadout)}` : "Loadout";
    setText(this.title, nextLoadout ? `${now}, next ${titleOf(nextLoadout)}` : now);
    for (const [each, element] of this.buttons) element.ariaPressed = String(each === (nextLoadout ?? loadout));
  }

  private fill(epoch: Epoch): void {
    this.epoch = epoch;
    this.buttons = new Map(
      epoch.standing.loadouts.map((each) => [each, button(() => this.choose(each), titleOf(each))]),
    );
    this.list.replaceChildren(...this.buttons.values());
  }

  private choose(loadout: Loadout): void {
    // A new epoch may offer others, and this list has not caught up with it yet.
    if (this.client.session.epoch === this.epoch && this.client.choose(loadout.id)) this.asked = loadout;
  }
}
