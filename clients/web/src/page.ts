import { type Epoch, ErrorCode, type Join, type Session, type Status } from "@riposte/client";

import { LagPanel } from "./hud/lag-panel.js";
import { type Result, resultOf } from "./hud/scoreboard.js";
import { Screens } from "./hud/screens.js";
import { Pack } from "./pack.js";
import { recall, remember } from "./storage.js";
import { Theatre } from "./theatre.js";
import { Visit } from "./visit.js";

/** After a stall, easing goes on from here rather than jump. */
const longestFrameSeconds = 0.25;

/** After these, the same token would only be refused again. */
const finalRefusals = [ErrorCode.NoSuchMatch, ErrorCode.BadToken, ErrorCode.Kicked];

/** A token goes after the `#`, which a browser sends to no one. */
function tokenInAddress(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("token");
}

function sentenceOf(reason: string): string {
  return reason.charAt(0).toUpperCase() + reason.slice(1) + (/[^.!?]$/.test(reason) ? "." : "");
}

function titleOf(status: Status, { epoch, errorCode }: Session): string {
  if (status === "ended") return "The match has ended";
  if (status !== "refused") return "No connection";
  if (errorCode === ErrorCode.BadToken) return "This link does not work: ask for a new one";
  return errorCode === ErrorCode.Kicked ? "Removed from the match" : epoch ? "Disconnected" : "Refused";
}

/** The server words its refusal of a token for a programmer, who finds that in the console. */
function detailOf(reason: string, { errorCode }: Session): string {
  if (errorCode === ErrorCode.BadToken) {
    console.warn(reason);
    return /expired/.test(reason) ? "It has expired." : "Part of it may have been cut off when it was copied.";
  }
  const lacksToken = errorCode === ErrorCode.NoSuchMatch && !tokenInAddress();
  return sentenceOf(reason) + (lacksToken ? " To join a match, add #token=TOKEN to the address." : "");
}

/** The server forgets a match that has ended, so the tab keeps the result under its token. */
function keepResult(epoch: Epoch | null | undefined): void {
  const result = epoch && resultOf(epoch);
  if (result && tokenInAddress()) remember(`result ${tokenInAddress()}`, JSON.stringify(result));
}

function keptResult(): Result | null {
  return JSON.parse(recall(`result ${tokenInAddress()}`) ?? "null") as Result | null;
}

/** Takes a visitor from screen to screen. */
class Page {
  private visit: Visit | null = null;

  constructor(
    private readonly theatre: Theatre,
    private readonly screens: Screens,
    private readonly lagPanel: LagPanel,
  ) {
    addEventListener("pagehide", () => keepResult(this.visit?.client.session.epoch));
    lagPanel.onPredictionChange = () => this.rejoin();
    theatre.devices.onButton = (code, isDown) => {
      if (screens.element.hidden || !isDown) return this.visit?.press(code, isDown) ?? false;
      screens.press(code);
      return false;
    };
    theatre.devices.onRepeat = (code) => screens.element.hidden && (this.visit?.repeat(code) ?? false);
  }

  /** With no token, it watches practice while one chooses. */
  start(): void {
    const token = tokenInAddress();
    this.join(token ? { token } : { spectate: true }, !token);
  }

  draw(seconds: number): void {
    this.theatre.devices.poll(seconds);
    this.visit?.update(seconds);
    this.theatre.draw(seconds);
  }

  /** Only a Join can ask for prediction, so it goes back to its seat by a new connection. */
  private rejoin(): void {
    const last = this.visit;
    if (!last?.client.session.epoch) return;
    const { match, token, epoch } = last.client.session.epoch.welcome;
    this.visit = null;
    last.client.disconnect();
    last.close();
    this.join({ match, token, epoch }, false).showsDebug = last.showsDebug;
  }

  private join(request: Join, chooses: boolean): Visit {
    const last = this.visit;
    let hasArrived = false;
    const settle = (): void => {
      const { epoch, timeline } = visit.client.session;
      hasArrived = true;
      visit.element.hidden = chooses && !timeline;
      if (!epoch || !visit.element.hidden) return this.screens.hide();
      this.screens.choose(
        new Pack(epoch.description),
        (unit, name) => this.join({ unit, name }, false),
        () => {
          chooses = false;
          settle();
        },
      );
    };
    const visit: Visit = new Visit(
      {
        url: new URL(".", location.href).href.replace("http", "ws"),
        theatre: this.theatre,
        lagPanel: this.lagPanel,
        join: (next) => this.join(next, false),
        onArrival: settle,
        onLeave: () => this.leave(),
        onStatus: (status, reason) => {
          if (visit !== this.visit) return;
          if (status !== "playing") this.explain(visit, status, reason);
          else if (hasArrived) settle();
        },
      },
      request,
    );
    this.visit = visit;
    last?.close();
    this.theatre.devices.captures = false;
    visit.element.hidden = true;
    this.screens.element.before(visit.element);
    this.screens.busy("Connecting");
    return visit;
  }

  private leave(): void {
    if (!tokenInAddress()) return this.start();
    const last = this.visit;
    this.visit = null;
    last?.close();
    this.theatre.devices.captures = false;
    this.screens.stop("You have left", "Reload the page to go back in.", () => this.startWithoutToken());
  }

  /** The change of address starts it, and the browser's Back returns to the token. */
  private startWithoutToken(): void {
    if (tokenInAddress()) location.hash = "";
    else this.start();
  }

  private explain({ client: { session }, element }: Visit, status: Status, reason: string): void {
    if (status === "reconnecting") return this.screens.busy("Reconnecting", sentenceOf(reason));
    element.hidden = true;
    keepResult(session.epoch);
    const isFinal = status === "ended" || finalRefusals.includes(session.errorCode);
    const again = (): void => (isFinal ? this.startWithoutToken() : this.start());
    const result = (status === "ended" && session.epoch && resultOf(session.epoch)) || (isFinal && keptResult());
    if (result && session.errorCode !== ErrorCode.Kicked)
      return this.screens.result(titleOf("ended", session), result, again);
    this.screens.stop(titleOf(status, session), detailOf(reason, session), again);
  }
}

function open(): void {
  const screens = new Screens();
  const canvas = document.querySelector("canvas");
  const labels = document.getElementById("labels");
  document.body.append(screens.element);
  if (!canvas?.getContext("webgl2", { antialias: true }) || !labels) {
    return screens.stop("No 3D graphics", "This page needs WebGL 2.", () => location.reload());
  }
  const lagPanel = new LagPanel();
  if (lagPanel.faults.length > 0) {
    return screens.stop("The address has a mistake", lagPanel.faults.join(" "), () => (location.search = ""));
  }
  const page = new Page(new Theatre(canvas, labels), screens, lagPanel);
  let last = performance.now();
  const frame = (): void => {
    const now = performance.now();
    requestAnimationFrame(frame);
    page.draw(Math.min(longestFrameSeconds, (now - last) / 1000));
    last = now;
  };
  addEventListener("hashchange", () => page.start());
  screens.busy("Connecting");
  frame();
  // The first frame can take seconds on a slow machine, and a server waits only five for a Join.
  requestAnimationFrame(() => setTimeout(() => page.start()));
}

open();
