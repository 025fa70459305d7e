// Where doors and lifts are, between snapshots and beyond the newest.

import type { Solid } from "./messages.js";
import type { Triple, World } from "./world.js";

/** Values of variables are in ten-thousandths. */
const whole = 10_000;

function valueIn({ scoreboard }: World, variable: number): number {
  return (scoreboard.variables.find((each) => each.variable === variable)?.value ?? 0) / whole;
}

/** What a tick adds to the variable on the way to the world at `index`. */
function paceTo(worlds: World[], index: number, variable: number): number {
  if (index < 1) return 0;
  const [from, to] = [worlds[index - 1], worlds[index]];
  return (valueIn(to, variable) - valueIn(from, variable)) / (to.tick - from.tick);
}

function valueAt(worlds: World[], wanted: number, variable: number): number {
  if (worlds.length === 0) return 0;
  const tick = Math.max(wanted, worlds[0].tick);
  const next = worlds.findIndex((world) => world.tick >= tick);
  const index = next < 0 ? worlds.length - 1 : next;
  const pace = paceTo(worlds, index, variable);
  // One change may be a rule's jump. Only a second the same way shows a movement that will go on.
  const isKnown = next >= 0 || pace * paceTo(worlds, index - 1, variable) > 0;
  return valueIn(worlds[index], variable) + (isKnown ? pace * (tick - worlds[index].tick) : 0);
}

/** `worlds` are in order. */
export function placeOf({ base, travel, variable }: Solid, worlds: World[], tick: number): Triple | null {
  if (variable === 0) return [base.x, base.y, base.z];
  const share = Math.max(0, Math.min(1, valueAt(worlds, tick, variable)));
  if (share >= 0.5 && travel.x === 0 && travel.y === 0 && travel.z === 0) return null;
  return [base.x + share * travel.x, base.y + share * travel.y, base.z + share * travel.z];
}
