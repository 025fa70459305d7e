import type { Lag } from "../delayed-socket.js";
import { make } from "../dom.js";

/** Each with its name in the page's address. */
const dials = [
  { key: "roundTrip", parameter: "rtt", label: "Round trip", unit: "ms", most: 1000 },
  { key: "jitter", parameter: "jitter", label: "Jitter", unit: "ms", most: 200 },
  { key: "loss", parameter: "loss", label: "Loss", unit: "%", most: 20 },
] as const;

/** Lets a player feel a worse network, with prediction and without. Its settings are kept in the page's address. */
export class LagPanel {
  readonly lag: Lag = { roundTrip: 0, jitter: 0, loss: 0 };
  readonly element = Object.assign(make("div", "lag panel"), { hidden: true });
  /** What is wrong with the address's settings. */
  readonly faults: string[] = [];
  onPredictionChange: () => void = () => undefined;
  private readonly prediction = Object.assign(make("input"), { type: "checkbox" });

  constructor() {
    const given = new URLSearchParams(location.search);
    for (const dial of dials) this.addDial(dial, given.get(dial.parameter) ?? "0");
    const predict = given.get("predict") ?? "on";
    if (predict !== "on" && predict !== "off") this.faults.push(`predict must be on or off, not "${predict}".`);
    this.prediction.checked = predict !== "off";
    this.prediction.addEventListener("change", () => {
      keepInAddress("predict", this.predicts ? "" : "off");
      this.onPredictionChange();
    });
    this.element.append(make("label", "", this.prediction, "Prediction"));
    // Otherwise the keys would go to the control that was last clicked, and not to the fight.
    this.element.addEventListener("click", ({ target, detail }) => detail > 0 && (target as HTMLElement).blur());
  }

  get predicts(): boolean {
    return this.prediction.checked;
  }

  get isInUse(): boolean {
    return !this.predicts || dials.some(({ key }) => this.lag[key] > 0);
  }

  toggle(): void {
    this.element.hidden = !this.element.hidden;
  }

  private addDial({ key, parameter, label, unit, most }: (typeof dials)[number], text: string): void {
    const isValid = /^\d+$/.test(text) && Number(text) <= most;
    if (!isValid) this.faults.push(`${parameter} must be a whole number from 0 to ${most}, not "${text}".`);
    const slider = Object.assign(make("input"), { type: "range", max: String(most), value: isValid ? text : "0" });
    const reading = make("output");
    const read = (): void => {
      this.lag[key] = slider.valueAsNumber;
      reading.textContent = `+${slider.value} ${unit}`;
    };
    read();
    slider.ariaLabel = label;
    slider.addEventListener("input", read);
    slider.addEventListener("change", () => keepInAddress(parameter, slider.value === "0" ? "" : slider.value));
    this.element.append(make("div", "", label, reading), slider);
  }
}

/** An empty value is left out. */
function keepInAddress(parameter: string, value: string): void {
  const address = new URL(location.href);
  if (value) address.searchParams.set(parameter, value);
  else address.searchParams.delete(parameter);
  history.replaceState(null, "", address);
}
