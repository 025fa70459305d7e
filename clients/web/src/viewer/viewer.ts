import {
  Action,
  Client,
  type DrawnUnit,
  type Epoch,
  type Join,
  MarkKind,
  type Picture,
  type Timeline,
} from "@riposte/client";

import { make } from "../dom.js";
import { degrees } from "../scene/stage.js";
import type { Theatre } from "../theatre.js";
import { CombatLog } from "./combat-log.js";
import { Deck, type MarkChoice } from "./deck.js";
import { Ghosts } from "./ghosts.js";
import { Inspector } from "./inspector.js";
import { type Mark, marksAt } from "./marks.js";
import { Moment } from "./moment.js";
import { Playhead } from "./playhead.js";
import { Tabs } from "./tabs.js";
import { TakeOverOffer, takeReturn } from "./take-over.js";

/** Metres within which two units are seen from the side. From further, the camera looks past one toward the other. */
const closeQuarters = 4;

/** What the viewer needs of the page. */
export interface ViewerHost {
  url: string;
  theatre: Theatre;
  /** Ends this visit, and begins another. */
  join: (request: Join) => void;
}

/** Each connection has an inspected unit of its own, and a new connection has none. */
function keepInspecting(client: Client, unit: number): void {
  const { playback } = client.session;
  if (!playback || playback.inspected === unit) return;
  playback.inspected = unit;
  client.control(Action.Inspect, unit);
}

/** All that the page adds for a recording. */
export class Viewer implements MarkChoice {
  readonly element: HTMLElement;
  chosen: Mark | null = null;
  private readonly playhead: Playhead;
  private readonly deck: Deck;
  private readonly inspector = new Inspector((unit) => this.follow(unit));
  private readonly offer: TakeOverOffer;
  private readonly log: CombatLog;
  private readonly moment: Moment;
  private readonly tabs: Tabs;
  private readonly changed: Client | null;
  private readonly ghosts: Ghosts;
  private picked = 0;
  /** The tick on which the user last picked a unit or a mark, where the camera therefore stays as it was told. */
  private pickedAt = 0;
  /** A death that the playhead has stopped on. The camera goes back to the picked unit once the playhead moves. */
  private glance: Mark | undefined;
  /** The mark that the camera was last turned to. */
  private faced: Mark | null = null;

  constructor(
    private readonly host: ViewerHost,
    private readonly client: Client,
    readonly timeline: Timeline,
  ) {
    this.changed = timeline.compared ? new Client(host.url, { match: "changed" }, { predict: false }) : null;
    this.ghosts = new Ghosts(host.theatre);
    this.playhead = new Playhead(client, timeline);
    this.log = new CombatLog(timeline.marks, this);
    this.moment = new Moment(timeline, this);
    this.offer = new TakeOverOffer(timeline, client, host.join);
    this.inspector.element.append(this.offer.element);
    this.tabs = new Tabs({ Unit: this.inspector.element, Log: this.log.element });
    this.deck = new Deck(client, timeline, this.playhead, this, this.tabs.buttons);
    const parts = [this.inspector, this.log, this.moment, this.deck];
    this.element = make("div", "viewer", ...parts.map(({ element }) => element));
    const { takeOver, atTick } = takeReturn();
    if (atTick) this.playhead.seek(atTick);
    this.picked = takeOver ?? client.session.epoch?.world.units[0]?.id ?? 0;
  }

  /** The unit that the camera is on. */
  get followed(): number {
    return this.glance?.unit ?? this.picked;
  }

  close(): void {
    this.changed?.leave();
    this.ghosts.close();
    this.element.remove();
  }

  press(code: string): boolean {
    return this.deck.press(code);
  }

  repeat(code: string): boolean {
    return this.deck.repeat(code);
  }

  follow(unit: number): void {
    [this.picked, this.pickedAt, this.glance] = [unit, this.playhead.tick, undefined];
  }

  choose(mark: Mark): void {
    [this.chosen, this.faced] = [mark, null];
    this.playhead.seek(mark.tick);
    this.follow(mark.unit || this.picked);
    this.tabs.makeRoom();
  }

  /** Once a frame. `self` is the unit that the camera is on. */
  update(picture: Picture, self: DrawnUnit | undefined, seconds: number): void {
    const { shown, tick, isPlaying } = this.playhead;
    const changed = this.changed?.session.epoch;
    if (changed) this.ghosts.update(picture, changed, self?.unit.id, seconds);
    for (const client of [this.client, this.changed]) if (client) keepInspecting(client, self?.unit.id ?? 0);
    this.client.target = self?.unit.id ?? 0;
    this.deck.update();
    if (shown === 0) return;
    if (tick !== this.pickedAt) [this.chosen, this.pickedAt] = [null, 0];
    const isIdle = !isPlaying && shown === tick && this.pickedAt === 0;
    this.glance = isIdle ? marksAt(this.timeline.marks, shown).find(({ kind }) => kind === MarkKind.Death) : undefined;
    this.face(this.glance ?? this.chosen, picture);
  }

  /** For what is only read, and so need not change with every frame. */
  updateText(epoch: Epoch, self: DrawnUnit | undefined): void {
    const { shown, isPlaying } = this.playhead;
    const changed = this.changed?.session;
    if (shown === 0) return;
    this.inspector.update(self?.unit.id ?? 0, epoch, changed?.epoch ?? null);
    this.offer.update(self?.unit.id ?? 0, epoch, changed?.epoch ?? null);
    if (changed?.timeline) this.log.offer(changed.timeline.marks);
    this.log.update(shown);
    this.moment.update(isPlaying ? 0 : shown, changed?.timeline?.marks);
  }

  /** Turns the camera once, so that neither of a mark's units hides the other. The user can then turn it freely. */
  private face(mark: Mark | null, { tick, units }: Picture): void {
    if (!mark || mark === this.faced || tick !== mark.tick) return;
    this.faced = mark;
    const [own, other] = [mark.unit, mark.other].map((id) => units.find(({ unit }) => unit.id === id));
    if (!own || !other || own === other) return;
    const [x, z] = [other.position[0] - own.position[0], other.position[2] - own.position[2]];
    this.host.theatre.orbit.yaw = degrees(Math.atan2(x, z)) - (Math.hypot(x, z) < closeQuarters ? 70 : 15);
  }
}
