import { type Client, Room } from "@colyseus/core";
import { FULL_MOVE, type Input, INPUT_MESSAGE, readInput, TICK_RATE } from "./input.ts";
import { Arena, STEPS_PER_METRE, Unit } from "./state.ts";

const TICKS_PER_PATCH = 3;
/** In metres a second. */
const SPEED = 5;
const STRIDE = SPEED / TICK_RATE / FULL_MOVE;

/** Kept outside the schema, so that change tracking is paid once a patch and not once a tick. */
interface Player extends Input {
  /** In metres. */
  x: number;
  z: number;
  unit: Unit;
}

type Seat = Client<{ userData: Player }>;

export class ArenaRoom extends Room<{ state: Arena; client: Seat }> {
  override maxClients = 10;
  override state = new Arena();
  private readonly players: Player[] = [];

  override onCreate(): void {
    this.onMessageBytes(INPUT_MESSAGE, (client: Seat, bytes: Buffer) => readInput(bytes, client.userData!));
    this.setFixedTimestep(({ tick }) => this.step(tick), TICK_RATE);
    // Patching from the step saves a timer. Set before the timestep, this would start another to drive the clock.
    this.patchRate = null;
  }

  override onJoin(client: Seat): void {
    const unit = new Unit({ x: 0, y: 0, z: 0, yaw: 0, hp: 1000, state: 0, entries: 0 });
    client.userData = { moveX: 0, moveZ: 0, yaw: 0, x: 0, z: 0, unit };
    this.players.push(client.userData);
    this.state.units.push(unit);
  }

  override onLeave(client: Seat): void {
    const index = this.players.indexOf(client.userData!);
    this.players.splice(index, 1);
    this.state.units.splice(index, 1);
  }

  private step(tick: number): void {
    for (const player of this.players) {
      player.x += player.moveX * STRIDE;
      player.z += player.moveZ * STRIDE;
    }
    if (tick % TICKS_PER_PATCH === 0) this.publish();
  }

  private publish(): void {
    for (const { unit, x, z, yaw } of this.players) {
      unit.x = Math.round(x * STEPS_PER_METRE);
      unit.z = Math.round(z * STEPS_PER_METRE);
      unit.yaw = yaw;
    }
    this.broadcastPatch();
  }
}
