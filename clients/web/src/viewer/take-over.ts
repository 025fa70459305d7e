import type { Client } from "@riposte/client";

import { button } from "../dom.js";

/** The way out of a visit. From a unit that was taken over, it leads back to the recording. */
export function leaveButton({ session }: Client, onLeave: () => void): HTMLElement {
  return button(onLeave, session.epoch?.welcome.match === "take-over" ? "Back to the recording" : "Leave");
}
