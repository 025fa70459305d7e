import { schema, t, type SchemaType } from "@colyseus/schema";

export const STEPS_PER_METRE = 256;
export const STEPS_PER_TURN = 1024;

export const Unit = schema(
  { x: t.int16(), y: t.int16(), z: t.int16(), yaw: t.uint16(), hp: t.uint16(), state: t.uint8(), entries: t.uint8() },
  "Unit",
);
export type Unit = SchemaType<typeof Unit>;

export const Arena = schema({ units: t.array(Unit) }, "Arena");
export type Arena = SchemaType<typeof Arena>;
