// An option that means nothing without another turns that one on, unless it is given too.
import {
  ColliderAt,
  EmitterAimCode,
  EmitterOptionsAt,
  ShapeCode,
  SteeringAt,
  shapeNames,
} from "../generated/codecs.js";
import {
  type ColliderOptions,
  type EmitterOptions,
  type Shape,
  type SteeringOptions,
  TARGET_POINT,
} from "../generated/types.js";
import { refuse } from "./check.js";
import { I32 } from "./memory.js";

/** The shape that it names, or that its fields belong to. */
export function shapeOf(options: ColliderOptions): Shape | undefined {
  if (options.shape) return options.shape;
  if (options.geometry) return "geometry";
  if (options.halfExtents) return "box";
  if (options.normal) return "plane";
  return options.a || options.b ? "capsule" : undefined;
}

export function inferCollider(address: number, options: ColliderOptions): void {
  const shape = shapeOf(options);
  if (options.geometry && shape !== "geometry")
    refuse(shape, "the shape of a collider with a geometry", '"geometry"', "unknown-option");
  I32[(address + ColliderAt.shape) >> 2] = shape
    ? shapeNames.indexOf(shape)
    : ShapeCode.SHAPE_SPHERE;
}

export function inferSteering(address: number, { target, targetPoint }: SteeringOptions): void {
  if (target === undefined && targetPoint) I32[(address + SteeringAt.target) >> 2] = TARGET_POINT;
}

export function inferEmitterOptions(address: number, options: EmitterOptions): void {
  if (options.aim || !(options.target || options.targetVelocity)) return;
  I32[(address + EmitterOptionsAt.aim) >> 2] = options.targetVelocity
    ? EmitterAimCode.EMITTER_LEAD
    : EmitterAimCode.EMITTER_DIRECT;
}
