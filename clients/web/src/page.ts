import { ErrorCode, type Join, type Status } from "@riposte/client";

import { resultOf } from "./hud.js";
import { Pack } from "./pack.js";
import { Screens } from "./screens.js";
import { Theatre } from "./theatre.js";
import { Visit } from "./visit.js";

/** After a stall, easing goes on from here rather than jump. */
const longestFrameSeconds = 0.25;

/** Takes a visitor from screen to screen. */
class Page {
  private visit: Visit | null = null;

  constructor(
    private readonly theatre: Theatre,
    private readonly screens: Screens,
  ) {
    theatre.devices.onButton = (code, isDown) => {
      if (screens.element.hidden || !isDown) return this.visit?.press(code, isDown) ?? false;
      screens.press(code);
      return false;
    };
  }

  /** A token goes after the `#`, which a browser sends to no one. With none, it watches practice while one chooses. */
  start(): void {
    const token = new URLSearchParams(location.hash.slice(1)).get("token");
    this.join(token ? { token } : { spectate: true }, !token);
  }

  draw(seconds: number): void {
    this.theatre.devices.poll(seconds);
    this.visit?.update(seconds);
    this.theatre.draw(seconds);
  }

  private join(request: Join, chooses: boolean): void {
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
        onArrival: settle,
        onLeave: () => this.start(),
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
  }

  private explain({ client: { session } }: Visit, status: Status, reason: string): void {
    const sentence = `${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`;
    if (status === "reconnecting") return this.screens.busy("Reconnecting", sentence);
    const hint =
      session.errorCode === ErrorCode.NoSuchMatch ? " To join a match, add #token=TOKEN to the address." : "";
    const title = status === "refused" ? "Refused" : status === "ended" ? "The match has ended" : "No connection";
    const result = status === "ended" && session.epoch ? resultOf(session.epoch) : [];
    this.screens.stop(title, sentence + hint, result, () => this.start());
  }
}

function open(): void {
  const screens = new Screens();
  const canvas = document.querySelector("canvas");
  const labels = document.getElementById("labels");
  document.body.append(screens.element);
  if (!canvas?.getContext("webgl2", { antialias: true }) || !labels) {
    return screens.stop("No 3D graphics", "This page needs WebGL 2.", [], () => location.reload());
  }
  const page = new Page(new Theatre(canvas, labels), screens);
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
