import { toNumber } from "../core/check.js";
import { begin, bytesOf, copyOut, wasm } from "../core/memory.js";
import { ok } from "../core/status.js";
import { pushSpringBatch } from "../generated/codecs.js";
import { arrayKeys, pushFloats, type SpringArrays } from "./spring_arrays.js";

export type { SpringArrays };

/** Steps all the springs or none, and changes `positions` and `velocities` in place. */
export function stepSprings(springs: SpringArrays, dt: number): void {
  begin();
  const batch = pushSpringBatch(springs, arrayKeys);
  const count = springs.positions?.length;
  const positions = pushFloats(springs.positions, count, "positions");
  const velocities = pushFloats(springs.velocities, count, "velocities");
  const status = wasm.arc_spring_batch_step(
    batch,
    positions,
    velocities,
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
