// Air and fields, as a motion takes them, and the zeroing of a sight.
import { checkKeys, toEnum, toNumber } from "../core/check.js";
import { begin, F32, RESULT, wasm } from "../core/memory.js";
import { ok } from "../core/status.js";
import { pushVector, type VectorLike } from "../core/vectors.js";
import {
  ballNames,
  dragTableNames,
  getAir,
  pushAir,
  pushMotion,
  StatusCode,
} from "../generated/codecs.js";
import type { Air, Ball, DragTable, MotionOptions } from "../generated/types.js";

/** For metres and seconds. `density` is the air's, with 1 for the standard 1.225 kg/m^3. */
export function airForBullet(table: DragTable, ballisticCoefficient: number, density = 1): Air {
  begin();
  const air = pushAir({});
  const status = wasm.arc_air_for_bullet(
    air,
    toEnum(table, dragTableNames, "table"),
    toNumber(ballisticCoefficient, "ballisticCoefficient"),
    toNumber(density, "density"),
  );
  ok(status, "find a bullet's air");
  return getAir(air);
}

/** For metres and seconds, at sea level, and with no spin. */
export function airForBall(ball: Ball): Air {
  begin();
  const air = pushAir({});
  ok(wasm.arc_air_for_ball(air, toEnum(ball, ballNames, "ball")), "find a ball's air");
  return getAir(air);
}

export interface ZeroRequest {
  motion: MotionOptions;
  /** Along the line of sight, which may slope. */
  heading: VectorLike;
  speed: number;
  /** Of that line above the muzzle. */
  sightHeight: number;
  range: number;
}

const zeroKeys = ["motion", "heading", "speed", "sightHeight", "range"];

/** The radians from the line of sight up to the bore, or undefined if `range` is out of reach. */
export function zeroElevation(request: ZeroRequest): number | undefined {
  begin();
  checkKeys(request, zeroKeys, "options");
  const status = wasm.arc_zero_elevation(
    pushMotion(request.motion),
    pushVector(request.heading, "heading"),
    toNumber(request.speed, "speed"),
    toNumber(request.sightHeight, "sightHeight"),
    toNumber(request.range, "range"),
    RESULT,
  );
  if (status === StatusCode.OUT_OF_REACH) return undefined;
  ok(status, "zero a sight");
  return F32[RESULT >> 2];
}
