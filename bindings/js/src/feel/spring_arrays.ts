import { refuse } from "../core/check.js";
import { fail } from "../core/error.js";
import { bytesOf, pushBytes } from "../core/memory.js";
import type { SpringBatchOptions } from "../generated/types.js";

/** Springs of one dimension, with one entry for each in every array. */
export interface SpringArrays extends SpringBatchOptions {
  positions: Float32Array;
  velocities: Float32Array;
  targets: Float32Array;
  /** Hz. */
  frequencies: Float32Array;
  /** Of damping. */
  ratios: Float32Array;
}

export const arrayKeys = ["positions", "velocities", "targets", "frequencies", "ratios"];

export function pushFloats(array: Float32Array, count: number, label: string): number {
  if (!(array instanceof Float32Array)) refuse(array, label, "a Float32Array");
  if (array.length !== count)
    fail("bad-layout", `${label} holds ${array.length} numbers, but positions holds ${count}`);
  return pushBytes(bytesOf(array, label));
}
