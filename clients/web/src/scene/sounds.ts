import { EventKind, type GameEvent } from "@riposte/client";
import { type Camera, MathUtils, type Vector3 } from "three";

import { addressOf, type Pack, type Row } from "../pack.js";
import { mirrored } from "./stage.js";

/** More at once would only be a roar. */
const mostVoices = 12;
/** Metres from the unit that is followed, at which a sound is half as loud. */
const halfLoudness = 8;

/** The `occasion` of an event, and the `name` that it answers to. */
function occasionOf(event: GameEvent, { ids }: Pack, unitType: number | undefined): [string, string | undefined] {
  const effect = ids.hitEffects[event.hitEffect - 1];
  const projectile = ids.projectiles.find((_, i) => i === event.projectile - 1)?.id;
  const occasions: Partial<Record<EventKind, [string, string | undefined]>> = {
    [EventKind.Cue]: ["cue", ids.cues[event.subject]],
    [EventKind.Hit]: ["hit", effect],
    [EventKind.Guard]: ["guard", effect],
    [EventKind.Parry]: ["parry", effect],
    [EventKind.Launch]: ["launch", projectile],
    [EventKind.Impact]: ["impact", projectile],
    [EventKind.Death]: ["death", unitType === undefined ? undefined : ids.unitTypes[unitType].id],
  };
  return occasions[event.kind] ?? ["", undefined];
}

/** The rows of `sounds` for the event's own name, or else those for any. `unitType` is that of its unit. */
export function soundsFor(event: GameEvent, pack: Pack, unitType?: number): Row[] {
  const [occasion, name] = occasionOf(event, pack, unitType);
  const rows = pack.rowsOf("sounds").filter((row) => row.occasion === occasion);
  const named = rows.filter((row) => row.name === name);
  return named.length > 0 ? named : rows.filter((row) => !row.name);
}

/** Plays a pack's sounds, louder the nearer they are, and from the side that they are seen on. */
export class Sounds {
  /** With a sentence that says which file cannot be played. */
  onFault: (text: string) => void = () => undefined;
  isMuted = false;
  private context: AudioContext | null = null;
  private buffers = new Map<string, AudioBuffer>();
  private voices = 0;

  constructor(
    private readonly camera: Camera,
    private readonly focus: Vector3,
  ) {
    // A browser keeps a page silent until it has been touched.
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.wake(), { capture: true });
  }

  /** Downloads them all now, as one that came late would be worse than none. */
  load(pack: Pack): void {
    const buffers = (this.buffers = new Map());
    for (const file of new Set(pack.rowsOf("sounds").map(({ file }) => file ?? ""))) {
      fetch(addressOf(file))
        .then((answer) => answer.arrayBuffer())
        .then((bytes) => new OfflineAudioContext(1, 1, 48_000).decodeAudioData(bytes))
        .then((buffer) => buffers.set(file, buffer))
        .catch(() => this.onFault(`The sound ${file} is missing, or this browser cannot play it`));
    }
    if (navigator.userActivation?.hasBeenActive) this.wake(pack.rowsOf("sounds").length > 0);
  }

  /** One of `rows`. With no `point`, it is heard alike everywhere. */
  play(rows: Row[], point: Vector3 | undefined): void {
    const { context } = this;
    const row = rows.at(Math.floor(Math.random() * rows.length));
    const buffer = this.buffers.get(row?.file ?? "");
    if (!buffer || context?.state !== "running" || this.isMuted || this.voices >= mostVoices) return;
    const gain = Number(row?.volume ?? 1) / (1 + ((point?.distanceTo(this.focus) ?? 0) / halfLoudness) ** 2);
    if (gain < 0.02) return;
    const aside = point ? mirrored(point).applyMatrix4(this.camera.matrixWorldInverse).x : 0;
    const source = new AudioBufferSourceNode(context, { buffer });
    source
      .connect(new GainNode(context, { gain }))
      .connect(new StereoPannerNode(context, { pan: MathUtils.clamp(aside / halfLoudness, -0.8, 0.8) }))
      .connect(context.destination);
    source.onended = () => --this.voices;
    ++this.voices;
    source.start();
  }

  private wake(isNeeded = this.buffers.size > 0): void {
    if (isNeeded) (this.context ??= new AudioContext()).resume().catch(() => undefined);
  }
}
