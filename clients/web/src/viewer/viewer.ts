import { Action, Client, type DrawnUnit, type Epoch, type Join, type Picture, type Timeline } from "@riposte/client";

import { make } from "../dom.js";
import type { Cast } from "../scene/cast.js";
import type { Theatre } from "../theatre.js";
import { Deck } from "./deck.js";
import { Inspector } from "./inspector.js";

/** What the viewer needs of the page. */
export interface ViewerHost {
  url: string;
  theatre: Theatre;
  /** Ends this visit, and begins another. */
  join: (request: Join) => void;
}

/** All that the page adds for a recording. */
export class Viewer {
  readonly element: HTMLElement;
  /** The unit that the camera is on. */
  followed = 0;
  private readonly deck: Deck;
  private readonly inspector = new Inspector((unit) => this.follow(unit));
  private readonly changed: Client | null;
  private ghosts: Cast | null = null;

  constructor(
    private readonly host: ViewerHost,
    private readonly client: Client,
    timeline: Timeline,
  ) {
    const { playback, epoch } = client.session;
    this.changed = timeline.compared ? new Client(host.url, { match: "changed" }, { predict: false }) : null;
    this.deck = new Deck(client, timeline);
    this.element = make("div", "", this.deck.element, this.inspector.element);
    this.follow(playback?.inspected || (epoch?.world.units[0]?.id ?? 0));
  }

  close(): void {
    this.changed?.leave();
    this.ghosts?.close();
  }

  press(code: string): boolean {
    return this.deck.press(code);
  }

  repeat(code: string): boolean {
    return this.deck.repeat(code);
  }

  follow(unit: number): void {
    this.followed = unit;
    this.client.control(Action.Inspect, unit);
  }

  /** Once a frame. `self` is the unit that the camera is on. */
  update(picture: Picture, self: DrawnUnit | undefined, seconds: number): void {
    this.updateGhosts(picture, self?.unit.id, seconds);
    this.deck.update();
  }

  /** For what is only read, and so need not change with every frame. */
  updateText(epoch: Epoch, self: DrawnUnit | undefined): void {
    this.inspector.update(self?.unit.id ?? 0, epoch, this.changed?.session.epoch ?? null);
  }

  private updateGhosts(recorded: Picture, followed: number | undefined, seconds: number): void {
    const epoch = this.changed?.session.epoch;
    if (!epoch || epoch.world.tick === 0) return;
    // Only those that differ are shown, at the very tick of the recorded ones.
    const picture = epoch.picture(recorded.tick);
    const look = ({ unit, position, yaw, animations }: DrawnUnit): string =>
      [unit.id, unit.hp, ...[...position, yaw].map((value) => value.toFixed(1)), animations[0]?.name].join();
    const same = new Set(recorded.units.map(look));
    if (picture.tick !== recorded.tick && epoch.isWaiting) return;
    this.ghosts = this.host.theatre.recast(this.ghosts, epoch, true);
    this.ghosts.update(
      { ...picture, units: picture.units.filter((drawn) => !same.has(look(drawn))) },
      epoch,
      picture.units.find(({ unit }) => unit.id === followed),
      seconds,
    );
  }
}
