import {
  Client,
  type DrawnUnit,
  type Epoch,
  findById,
  type GameEvent,
  type Join,
  type Picture,
  Plane,
  type Status,
  stepsPerMetre,
  yawSteps,
} from "@riposte/client";
import { Vector3 } from "three";

import { delayedSocket } from "./delayed-socket.js";
import { button, make } from "./dom.js";
import { Debug } from "./hud/debug.js";
import { Hud } from "./hud/hud.js";
import type { LagPanel } from "./hud/lag-panel.js";
import { LoadoutPicker } from "./hud/loadout-picker.js";
import { News } from "./hud/news.js";
import { chestOf } from "./input/aiming.js";
import { Pilot } from "./input/pilot.js";
import { Pack } from "./pack.js";
import type { Cast } from "./scene/cast.js";
import type { View } from "./scene/orbit.js";
import { Reactions } from "./scene/reactions.js";
import type { Theatre } from "./theatre.js";
import { TakeOver } from "./viewer/take-over.js";
import { Viewer, type ViewerHost } from "./viewer/viewer.js";

/** Milliseconds between updates of what is only read. */
const readingTime = 66;

export interface Host extends ViewerHost {
  lagPanel: LagPanel;
  onStatus: (status: Status, reason: string) => void;
  /** Once, when there is first something to see. */
  onArrival: () => void;
  onLeave: () => void;
}

/** One stay in a match or a recording, as a player or a spectator. */
export class Visit {
  readonly client: Client;
  readonly element: HTMLElement;
  private readonly theatre: Theatre;
  private readonly reactions: Reactions;
  private readonly news = new News();
  private readonly hud = new Hud(this.news.announcements);
  private readonly debug: Debug;
  private readonly crosshair = make("div", "crosshair");
  private readonly menu: HTMLElement;
  private readonly side: HTMLElement;
  private readonly lagButton = button(() => this.host.lagPanel.toggle(), "Lag");
  private readonly aimButton = button(() => this.toggleAim(), "Aim");
  private readonly soundButton = button(() => this.toggleSound());
  private pilot: Pilot | null = null;
  private picker: LoadoutPicker | null = null;
  private viewer: Viewer | null = null;
  private takeOver: TakeOver | null = null;
  private cast: Cast | null = null;
  private epoch: Epoch | null = null;
  private pack: Pack | null = null;
  /** The unit that a spectator's camera is on. */
  private followed = 0;
  private aimsFor = -1;
  private round = 1;
  private locked: number | undefined;
  private readAt = 0;

  constructor(
    private readonly host: Host,
    join: Join,
  ) {
    const { stage, sparks, orbit, sounds, models } = (this.theatre = host.theatre);
    this.reactions = new Reactions(sparks, orbit, sounds);
    models.onFault = sounds.onFault = (text) => this.news.addFault(text);
    this.debug = new Debug(stage);
    this.menu = make(
      "div",
      "menu",
      button(() => this.debug.toggle(), "Debug"),
    );
    this.side = make("div", "side", this.debug.element, this.news.feed);
    this.element = make("div", "layer", this.crosshair, this.hud.element, this.side, this.menu);
    this.client = new Client(host.url, join, {
      WebSocket: delayedSocket(host.lagPanel.lag),
      predict: host.lagPanel.predicts,
      onStatus: host.onStatus,
      onWorld: (epoch) => this.enter(epoch),
      onEvent: (event, epoch) => this.hear(event, epoch),
      onPredicted: (event, verdict) => this.reactions.addPredicted(event, verdict),
      onCorrection: (correction) => this.debug.addCorrection(correction),
    });
  }

  get showsDebug(): boolean {
    return !this.debug.element.hidden;
  }

  set showsDebug(isShown: boolean) {
    this.debug.element.hidden = !isShown;
  }

  close(): void {
    this.client.leave();
    for (const part of [this.cast, this.viewer, this.debug]) part?.close();
    this.element.remove();
  }

  press(code: string, isDown: boolean): boolean {
    if (isDown) this.takeOver?.press(code);
    if (this.pilot?.press(code, isDown)) return true;
    if (!isDown) return false;
    if (code === "Backquote") this.debug.toggle();
    else if (this.pilot && (code === "KeyV" || code === "Pad8")) this.toggleAim();
    else if (this.picker && (code === "KeyL" || code === "Pad9")) this.picker.chooseNext();
    else return this.viewer?.press(code) ?? false;
    return true;
  }

  repeat(code: string): boolean {
    return this.viewer?.repeat(code) ?? false;
  }

  update(seconds: number): void {
    const { client, theatre, epoch } = this;
    // While a new epoch waits for its first world, the old picture stays.
    if (!epoch || epoch !== client.session.epoch) return;
    this.pilot?.steer();
    const picture = client.picture();
    const cast = (this.cast = theatre.recast(this.cast, epoch, false));
    const self = this.subjectOf(picture, epoch);
    cast.onPick = (unit) => this.follow(unit);
    this.faceNewRound(epoch);
    theatre.scenery.move(epoch, picture.tick, picture.isPredicted ? self : undefined);
    this.aimCamera(self, picture, cast, seconds);
    cast.firstPerson = theatre.orbit.view === "first_person" ? (self?.unit.id ?? 0) : 0;
    cast.update(picture, epoch, self, seconds);
    cast.fitToView(theatre.orbit, theatre.scenery);
    this.reactions.play(picture.tick, cast, this.pilot ? (self?.unit.id ?? 0) : 0);
    this.viewer?.update(picture, self, seconds);
    this.takeOver?.update(epoch);
    if (self) this.pilot?.update(self, picture, epoch, cast.pack, theatre.scenery);
    this.debug.update(picture, client, epoch, cast.pack, theatre.orbit.focus);
    this.crosshair.hidden = !this.pilot?.hasCrosshair(cast.pack);
    cast.pointed = client.target;
    if (performance.now() - this.readAt < readingTime) return;
    this.readAt = performance.now();
    this.hud.update(
      epoch,
      cast.pack,
      findById(epoch.world.units, self?.unit.id ?? 0),
      picture.own,
      this.viewer !== null,
    );
    this.picker?.update(epoch);
    this.lagButton.classList.toggle("in-use", this.host.lagPanel.isInUse);
    this.viewer?.updateText(epoch, self);
  }

  private hear(event: GameEvent, epoch: Epoch): void {
    this.reactions.addConfirmed(event);
    if (this.pack && epoch === this.epoch) this.news.add(event, epoch, this.pack);
  }

  private enter(epoch: Epoch): void {
    if (epoch === this.epoch) return;
    const isFirst = this.epoch === null;
    this.pack = new Pack(epoch.description);
    try {
      this.theatre.build(epoch, this.pack);
    } catch (fault) {
      return this.client.session.end("failed", fault instanceof Error ? fault.message : String(fault));
    }
    this.epoch = epoch;
    const limit = epoch.arena?.cameraDistance ?? -1;
    this.theatre.orbit.limit =
      epoch.welcome.seat !== 0 && !this.client.session.timeline && limit >= 0 ? limit : Infinity;
    this.news.clear();
    this.reactions.clear();
    this.showRecording();
    if (isFirst) this.furnish(epoch);
    this.chooseView(epoch, this.pack);
    this.soundButton.hidden = this.pack.rowsOf("sounds").length === 0;
    if (isFirst) this.host.onArrival();
  }

  /** A server that has restarted may play another recording. */
  private showRecording(): void {
    const { timeline } = this.client.session;
    if (!timeline || timeline === this.viewer?.timeline) return;
    this.viewer?.close();
    this.viewer = new Viewer(this.host, this.client, timeline);
    this.element.append(this.viewer.element);
  }

  private furnish(epoch: Epoch): void {
    const {
      client,
      theatre: { devices, orbit, stage },
      host,
    } = this;
    const { timeline } = client.session;
    orbit.aims = false;
    this.takeOver = TakeOver.of(client, host.join);
    if (epoch.welcome.seat !== 0) {
      this.pilot = new Pilot(client, devices, orbit, stage);
      this.element.append(this.pilot.element);
      this.menu.prepend(this.aimButton, this.lagButton);
      this.lagButton.hidden = this.takeOver !== null;
      this.takeOver?.watch(this.pilot.element);
      this.picker = new LoadoutPicker(client);
      this.side.prepend(this.picker.element, host.lagPanel.element);
    } else if (!timeline) {
      this.menu.prepend(button(() => this.followNext(), "Next unit"));
    }
    this.toggleSound(this.theatre.sounds.isMuted);
    this.menu.prepend(this.soundButton);
    if (this.takeOver) this.element.append(this.takeOver.element);
    if (!timeline) this.menu.append(...(this.takeOver?.buttons ?? [button(host.onLeave, "Leave")]));
    devices.captures = this.pilot !== null;
    document.body.classList.toggle("replaying", timeline !== null);
  }

  private toggleAim(): void {
    const { orbit } = this.theatre;
    if (orbit.canChooseAim) orbit.aims = !orbit.aims;
  }

  private toggleSound(isMuted = !this.theatre.sounds.isMuted): void {
    this.theatre.sounds.isMuted = isMuted;
    this.soundButton.textContent = isMuted ? "Unmute" : "Mute";
  }

  /** A player gets the pack's camera, and anyone else one that turns freely. */
  private chooseView({ arena }: Epoch, pack: Pack): void {
    const { orbit } = this.theatre;
    const view = (this.pilot && pack.cell("settings", "value", { key: "camera" })) || "orbit";
    orbit.setView(view as View, view === "side" && arena?.plane === Plane.ZY ? -90 : 0);
    this.aimButton.hidden = !orbit.canChooseAim;
  }

  private follow(unit: number): void {
    this.followed = unit;
    this.viewer?.follow(unit);
  }

  private followNext(): void {
    const units = this.epoch?.world.units ?? [];
    this.follow((units.find(({ id }) => id > this.followed) ?? units[0])?.id ?? 0);
  }

  private subjectOf({ units }: Picture, epoch: Epoch): DrawnUnit | undefined {
    const wanted = this.pilot ? epoch.own?.unit : (this.viewer?.followed ?? this.followed);
    const found = units.find(({ unit }) => unit.id === wanted);
    if (found || this.pilot) return found;
    const other = units.find(({ unit }) => unit.seat !== 0) ?? units.at(0);
    this.followed = other?.unit.id ?? 0;
    return other;
  }

  /** A new round may start the player on the other side of the arena, facing the other way. */
  private faceNewRound({ standing, ownUnit }: Epoch): void {
    if (!this.pilot || !ownUnit || this.theatre.orbit.isFixed || standing.round === this.round) return;
    this.round = standing.round;
    this.theatre.orbit.yaw = (360 * ownUnit.yaw) / yawSteps;
  }

  private aimCamera(self: DrawnUnit | undefined, picture: Picture, { pack }: Cast, seconds: number): void {
    const { orbit, stage, scenery } = this.theatre;
    if (self && this.pilot && !orbit.isFixed && this.aimsFor !== self.unit.type) {
      this.aimsFor = self.unit.type;
      if (orbit.canChooseAim) orbit.aims = pack.isRanged(self.unit.type) && !pack.ids.usesCursor;
      orbit.yaw = self.yaw - 18;
      if (orbit.aims) Object.assign(orbit, { yaw: self.yaw, pitch: -6 });
    }
    const lock = this.pilot ? picture.units.find(({ unit }) => unit.id === self?.unit.lock) : undefined;
    if (lock?.unit.id !== this.locked) orbit.retarget();
    this.locked = lock?.unit.id;
    const mount = self && pack.mountOf(self, picture.units);
    orbit.standOff = mount ? pack.ids.unitTypes[mount.unit.type].length / 2 : 0;
    if (self) {
      const height = pack.ids.unitTypes[self.unit.type].height - self.unit.stoop / stepsPerMetre;
      orbit.follow(new Vector3(...self.position), height, lock && chestOf(lock, pack), seconds);
    } else orbit.turn(4 * seconds, 0);
    orbit.place(stage.camera, scenery, seconds);
  }
}
