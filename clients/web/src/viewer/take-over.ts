import { Action, type Client, type Epoch, findById, type Join, Phase, type Timeline, UnitKind } from "@riposte/client";

import { button, make, select, setText } from "../dom.js";

type JoinAnew = (request: Join) => void;

/** The last that this page asked for. It outlasts the visit, for trying again and for going back. */
let asked: Join = {};

/** The unit and the tick that a viewer has just come back from, if it has. */
export function takeReturn(): Join {
  const last = asked;
  asked = {};
  return last;
}

/** Why a unit cannot be taken over, or "". */
function obstacleTo(id: number, { world, description }: Epoch): string {
  const unit = findById(world.units, id);
  if (world.scoreboard.phase === Phase.Over) return "The match is over. Go back a tick to play on.";
  if (!unit || description.unitTypes[unit.type].kind === UnitKind.Prop) return "No one can play this.";
  return unit.hp === 0 ? "Go back to when it was alive to play it." : "";
}

/** In the viewer: the offer to play the inspected unit from the present tick. */
export class TakeOverOffer {
  private readonly against = select("Against");
  private readonly tables = select("On which tables");
  private readonly go = button(() => this.ask(), "Take over");
  private readonly obstacle = make("small", "dim");
  readonly element = make("div", "offer", this.go, this.against, this.tables, this.obstacle);
  private place: Join = {};

  constructor(
    timeline: Timeline,
    private readonly client: Client,
    private readonly join: JoinAnew,
  ) {
    this.against.append(new Option("against recorded inputs", "0"), new Option("against AI", "1"));
    this.tables.append(new Option("as recorded", "recorded"), new Option("on the new tables", "changed"));
    this.tables.hidden = !timeline.compared;
    this.element.hidden = !timeline.simulated;
  }

  update(unit: number, recorded: Epoch, changed: Epoch | null): void {
    const epoch = this.tables.value === "changed" ? changed : recorded;
    if (!epoch || epoch.world.tick === 0) return;
    this.place = { takeOver: unit, atTick: epoch.world.tick };
    setText(this.obstacle, obstacleTo(unit, epoch));
    this.go.disabled = this.obstacle.textContent !== "";
  }

  private ask(): void {
    this.client.control(Action.Pause);
    asked = { ...this.place, match: this.tables.value, againstAi: this.against.value === "1" };
    this.join(asked);
  }
}

/** What the page adds while one plays a unit of a recording. The match stands still until the player begins. */
export class TakeOver {
  readonly element: HTMLElement;
  readonly buttons: HTMLElement[];
  private readonly title = make("b");

  /** Null for any other match. */
  static of(client: Client, join: JoinAnew): TakeOver | null {
    return client.session.epoch?.welcome.match === "take-over" ? new TakeOver(client, join) : null;
  }

  private constructor(
    private readonly client: Client,
    join: JoinAnew,
  ) {
    const others = asked.againstAi ? "AI plays the others." : "The others do what they did in the recording.";
    const hint = make("div", "dim", `${others} Move or press a button to begin.`);
    this.element = make(
      "div",
      "take-over panel",
      this.title,
      hint,
      button(() => this.begin(), "Begin"),
    );
    this.buttons = [button(() => join(asked), "Retry"), button(() => join({ spectate: true }), "Back")];
    this.buttons[1].title = "Back to the recording";
  }

  /** A press of the buttons on the screen begins it too. */
  watch(controls: HTMLElement): void {
    controls.addEventListener("pointerdown", () => this.begin());
  }

  /** A click does not begin it, since one clicks to look round. */
  press(code: string): void {
    if (!code.startsWith("Mouse")) this.begin();
  }

  update(epoch: Epoch): void {
    const { move } = this.client;
    this.element.hidden = !epoch.isWaiting;
    setText(this.title, `You are ${epoch.names.get(epoch.own?.unit ?? 0) ?? ""}, at tick ${epoch.world.tick}`);
    if (move.x !== 0 || move.z !== 0) this.begin();
  }

  private begin(): void {
    if (!this.element.hidden) this.client.control(Action.Play);
  }
}
