// The spin of live projectiles.

import { refuse } from "../core/check.js";
import { countOf, pushIds } from "../core/fields.js";
import { List } from "../core/list.js";
import { reserveRaw, wasm } from "../core/memory.js";
import type { Owned } from "../core/owned.js";
import { ok } from "../core/status.js";
import {
  getVector,
  type Points,
  pushPoints,
  pushVector,
  type Vector,
  type VectorLike,
} from "../core/vectors.js";
import { StatusCode, Vec3At } from "../generated/codecs.js";

export function readSpin(world: Owned, id: number, out?: Vector): Vector | undefined {
  const address = world.enter();
  if (typeof id !== "number") refuse(id, "id", "a number");
  const spin = reserveRaw(Vec3At.BYTES);
  const status = wasm.arc_world_read_spin(address, pushIds(id), 1, spin);
  if (status === StatusCode.STALE_ID) return undefined;
  ok(status, "read a spin");
  return getVector(spin, out);
}

export function readSpins(world: Owned, ids: ArrayLike<number>, out?: List<Vector>): List<Vector> {
  const address = world.enter();
  const count = countOf(ids, 1, "ids");
  const spins = reserveRaw(count * Vec3At.BYTES);
  ok(wasm.arc_world_read_spin(address, pushIds(ids), count, spins), "read spins");
  return List.fill<Vector>(out, spins, count, Vec3At.BYTES, getVector);
}

export function setSpin(world: Owned, id: number, spin: VectorLike): void {
  const address = world.enter();
  if (typeof id !== "number") refuse(id, "id", "a number");
  ok(wasm.arc_world_set_spin(address, pushIds(id), pushVector(spin, "spin"), 1), "set a spin");
}

export function setSpins(world: Owned, ids: ArrayLike<number>, spins: Points): void {
  const address = world.enter();
  const count = countOf(ids, 1, "ids");
  const given = pushPoints(spins, "spins", count);
  ok(wasm.arc_world_set_spin(address, pushIds(ids), given, count), "set spins");
}
