export { Client, type Options, type Socket } from "./client.js";
export { Epoch } from "./epoch.js";
export type { Controls } from "./frames.js";
export { Action } from "./generated/riposte/proto/action.js";
export { AreaShape } from "./generated/riposte/proto/area-shape.js";
export { AttachmentKind } from "./generated/riposte/proto/attachment-kind.js";
export { ErrorCode } from "./generated/riposte/proto/error-code.js";
export { EventKind } from "./generated/riposte/proto/event-kind.js";
export { ItemKind } from "./generated/riposte/proto/item-kind.js";
export { MarkKind } from "./generated/riposte/proto/mark-kind.js";
export { MessageTarget } from "./generated/riposte/proto/message-target.js";
export { Plane } from "./generated/riposte/proto/plane.js";
export { ProjectileKind } from "./generated/riposte/proto/projectile-kind.js";
export { Role } from "./generated/riposte/proto/role.js";
export { Shape } from "./generated/riposte/proto/shape.js";
export { SolidShape } from "./generated/riposte/proto/solid-shape.js";
export { UnitKind } from "./generated/riposte/proto/unit-kind.js";
export { VariableScope } from "./generated/riposte/proto/variable-scope.js";
export { ZoneKind } from "./generated/riposte/proto/zone-kind.js";
export { hurtboxesOf, type Pose, type PosedHurtbox, poseOn } from "./hurtboxes.js";
export { Blocks, type Level, readLevel } from "./level.js";
export { loadPredictor } from "./load.js";
export { encodeControl, encodeCustomMessage, encodeJoin, encodeLeave } from "./messages.js";
export type {
  Arena,
  CustomMessage,
  Description,
  Join,
  Loadout,
  Playback,
  Seat,
  Solid,
  Timeline,
  Welcome,
} from "./messages.js";
export type { Animation, CancelWindow, DrawnThing, DrawnUnit, Picture } from "./picture.js";
export type { Predictor } from "./predictor.js";
export type { Locate } from "./route.js";
export { Session, type Status } from "./session.js";
export type { Standing, Zone } from "./standing.js";
export type { Correction } from "./structs.js";
export { type PredictedEvent, Verdict } from "./verdicts.js";
export * from "./world.js";
