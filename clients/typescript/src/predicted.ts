// Gives what the predictor draws and tells in the shapes and units of the snapshots.

import { eventOf } from "./content.js";
import type { Epoch } from "./epoch.js";
import type { DrawnThing, DrawnUnit, Picture } from "./picture.js";
import type { Drawing } from "./predictor.js";
import type * as structs from "./structs.js";
import type { ValueOf } from "./structs.js";
import type { PredictedEvent } from "./verdicts.js";
import { aimSteps, findById, type Own, stepsPerMetre, timePerTick, type Triple, yawSteps } from "./world.js";

/** Resources, the charge and the speed of `own` are in ten-thousandths. */
const whole = 10_000;
/** A contact is in millimetres and thousandths. */
const contactSteps = 1000;

/** Adding 0 turns -0 into 0. */
const steps = (value: number, perWhole: number): number => Math.round(value * perWhole) + 0;
const scaled = (triple: Triple, perWhole: number): Triple => triple.map((value) => steps(value, perWhole)) as Triple;

function unitOf(predicted: ValueOf<typeof structs.unit>, epoch: Epoch): DrawnUnit {
  const { position, yaw, aimYaw, aimPitch, stoop, animations, ...same } = predicted;
  const { states } = epoch.description;
  const told = findById(epoch.world.units, same.id) ?? epoch.content.unit(same.id);
  const [x, y, z] = scaled(position, stepsPerMetre);
  const machines = animations.map(({ time, rate, ...machine }, layer) => {
    const length = states[machine.state].ticks * timePerTick;
    const clock = { time: steps(time, length), speed: steps(rate, length / epoch.welcome.tickRate) };
    return { ...told.machines[layer], ...machine, ...clock };
  });
  return {
    unit: {
      ...told,
      ...same,
      x,
      y,
      z,
      yaw: steps(yaw / 360, yawSteps) & (yawSteps - 1),
      aimYaw: steps(aimYaw / 360, aimSteps) & (aimSteps - 1),
      aimPitch: steps(aimPitch / 360, aimSteps),
      stoop: steps(stoop, stepsPerMetre),
      machines: machines as typeof told.machines,
    },
    position,
    yaw,
    aimYaw,
    aimPitch,
    animations: animations.map(({ running, ...animation }) =>
      running ? { ...animation, name: states[animation.state].animation } : null,
    ),
  };
}

function thingOf({ key, position, velocity, yaw, ...same }: ValueOf<typeof structs.thing>, epoch: Epoch): DrawnThing {
  const told = findById(epoch.world.things, same.id) ?? epoch.content.thing(same.id);
  const flight = { position: scaled(position, stepsPerMetre), velocity: scaled(velocity, stepsPerMetre) };
  return {
    thing: { ...told, ...same, ...flight, yaw: steps(yaw / 360, yawSteps) & (yawSteps - 1) },
    position,
    yaw,
    key,
  };
}

function ownOf({ own, resources, skills, items }: Drawing, told: Own | null): Own | null {
  if (!own || !told) return told;
  return {
    ...told,
    ...own,
    charge: steps(own.charge, whole),
    moveSpeed: steps(own.moveSpeed, whole),
    resources: resources.map(({ resource, amount, max }, place) => ({
      ...told.resources[place],
      resource,
      amount: steps(amount, whole),
      max: steps(max, whole),
    })),
    skills: skills.map((skill, place) => ({ ...told.skills[place], ...skill })),
    items: items.map((item, place) => ({ ...told.items[place], ...item })),
  };
}

export function predictedPicture(drawing: Drawing, epoch: Epoch): Picture {
  return {
    tick: drawing.tick,
    units: drawing.units.map((unit) => unitOf(unit, epoch)),
    things: drawing.things.map((thing) => thingOf(thing, epoch)),
    own: ownOf(drawing, epoch.own),
    isPredicted: true,
    cancelWindows: drawing.cancelWindows,
    refusedButtons: drawing.refusedButtons,
  };
}

export function predictedEvent(given: ValueOf<typeof structs.event>, epoch: Epoch): PredictedEvent {
  const { id, verdict, tick, point, normal, ...same } = given;
  const contact = { point: scaled(point, contactSteps), normal: scaled(normal, contactSteps) };
  return { event: eventOf(tick, { ...epoch.content.eventFields(), ...same, ...contact }), verdict, id };
}
