import { toNumber } from "../core/check.js";
import { begin, bytesOf, copyOut, wasm } from "../core/memory.js";
import { ok } from "../core/status.js";
import { pushSpringBatch } from "../generated/codecs.js";
import { arrayKeys, pushFloats, type SpringArrays } from "./spring_arrays.js";

/** As `stepSprings`, but each target goes steadily from `lastTargets` during the step. */
export function followSprings(springs: SpringArrays, lastTargets: Float32Array, dt: number): void {
  begin();
  const batch = pushSpringBatch(springs, arrayKeys);
  const count = springs.positions?.length;
  const positions = pushFloats(springs.positions, count, "positions");
  const velocities = pushFloats(springs.velocities, count, "velocities");
  const status = wasm.arc_spring_batch_follow(
    batch,
    positions,
    velocities,
    pushFloats(lastTargets, count, "lastTargets"),
    pushFloats(springs.targets, count, "targets"),
    pushFloats(springs.frequencies, count, "frequencies"),
    pushFloats(springs.ratios, count, "ratios"),
    count,
    toNumber(dt, "dt"),
  );
  ok(status, "step springs");
  copyOut(positions, 4 * count, bytesOf(springs.positions, "positions"));
  copyOut(velocities, 4 * count, bytesOf(springs.velocities, "velocities"));
}
