import { type Epoch, findById, stepsPerMetre, timePerTick, yawSteps } from "@riposte/client";

import { make, select, tableRow } from "../dom.js";
import { effectsOf, itemsOf } from "../hud/hud.js";

function factsOf(id: number, epoch: Epoch): Map<string, string> {
  const unit = findById(epoch.world.units, id);
  if (!unit) return new Map();
  const ids = epoch.description;
  const own = epoch.own?.unit === id ? epoch.own : null;
  const states = unit.machines
    .filter(({ running }) => running)
    .map(
      ({ state, time }) =>
        `${ids.states[state].id} ${Math.min(1, time / timePerTick / ids.states[state].ticks).toFixed(2)}`,
    );
  const cooling = own?.skills.filter(({ readyIn }) => readyIn > 0);
  const variables = ids.variables.flatMap(({ id: variable }) => {
    const value = epoch.standing.unitVariable(variable, id);
    return value === undefined ? [] : [`${variable} ${value}`];
  });
  return new Map(
    Object.entries({
      unit: `${ids.unitTypes[unit.type].id}, team ${unit.team}`,
      hp: `${unit.hp} / ${ids.unitTypes[unit.type].hp + unit.hpBonus}`,
      shield: unit.shield > 0 ? String(unit.shield) : "",
      state: states.join(", "),
      position: [unit.x, unit.y, unit.z].map((steps) => (steps / stepsPerMetre).toFixed(2)).join(", "),
      yaw: ((360 * unit.yaw) / yawSteps).toFixed(0),
      lock: epoch.names.get(unit.lock) ?? "",
      tags: ids.tags.filter((tag) => epoch.standing.hasTag(unit, tag)).join(", "),
      effects: effectsOf(unit, epoch).join(", "),
      variables: variables.join(", "),
      poise: own && own.poise > 0 ? String(own.poise) : "",
      resources: own?.resources.map((r) => `${ids.resources[r.resource - 1]} ${r.amount / 10_000}`).join(", ") ?? "",
      cooldowns: cooling?.map(({ skill, readyIn }) => `${ids.skills[skill - 1]} ${readyIn} ticks`).join(", ") ?? "",
      items: own ? itemsOf(own, epoch).join(", ") : "",
    }),
  );
}

/** One unit of a recording, beside what it is on the other tables. */
export class Inspector {
  private readonly choice = select("Unit", (unit) => this.onPick(unit));
  private readonly table = make("table");
  readonly element = make("div", "inspector panel", this.choice, this.table);
  private listed = "";

  constructor(private readonly onPick: (unit: number) => void) {}

  update(id: number, recorded: Epoch, changed: Epoch | null): void {
    const units = recorded.world.units.map((unit) => unit.id);
    if (units.join() !== this.listed) {
      this.listed = units.join();
      this.choice.replaceChildren(...units.map((unit) => new Option(recorded.names.get(unit), String(unit))));
    }
    if (document.activeElement !== this.choice) this.choice.value = String(id);
    // The two come by different connections, and are compared only at one tick.
    if (changed && changed.world.tick !== recorded.world.tick && !recorded.isWaiting) return;
    const [was, now] = [factsOf(id, recorded), changed?.world.tick === recorded.world.tick && factsOf(id, changed)];
    const rows = [...was]
      .filter(([name, text]) => text || (now && now.get(name)))
      .map(([name, text]) => {
        const row = tableRow(now ? [name, text, now.get(name) ?? ""] : [name, text]);
        row.classList.toggle("differs", now && now.get(name) !== text);
        return row;
      });
    this.table.replaceChildren(...(now ? [tableRow(["", "recorded", "changed"], "th")] : []), ...rows);
  }
}
