// Releasing orbits, collecting projectiles, and the faults of triggers.

import { refuse, toUint } from "../core/check.js";
import { ArcshotError } from "../core/error.js";
import { type Ids, idCount, pushIds } from "../core/fields.js";
import { List, Room } from "../core/list.js";
import { RESULT, reserveRaw, wasm, word } from "../core/memory.js";
import type { Owned } from "../core/owned.js";
import { ok } from "../core/status.js";
import {
  EmitterFaultAt,
  getEmitterFault,
  getProjectile,
  ProjectileAt,
  pushArea,
} from "../generated/codecs.js";
import { NO_KIND } from "../generated/full_constants.js";
import type {
  AreaOptions,
  EmitterFault,
  KindOptions,
  Projectile,
  ProjectileEvent,
} from "../generated/types.js";

export function release(world: Owned, ids: Ids): void {
  ok(wasm.arc_world_release(world.enter(), pushIds(ids), idCount(ids)), "release a projectile");
}

const room = new Room();

export function collect(world: Owned, area: AreaOptions, out?: List<Projectile>): List<Projectile> {
  if (out !== undefined && !(out instanceof List)) refuse(out, "out", "a List");
  for (;;) {
    const address = world.enter();
    const found = reserveRaw(room.capacity * ProjectileAt.BYTES);
    const status = wasm.arc_world_collect(address, pushArea(area), found, room.capacity, RESULT);
    if (room.outgrown(status)) continue;
    ok(status, "collect projectiles");
    return List.fill(out, found, word(RESULT), ProjectileAt.BYTES, getProjectile);
  }
}

export function faultOf(world: Owned, event: ProjectileEvent): EmitterFault {
  const address = world.enter();
  if (event?.type !== "fault") refuse(event?.type, "the event's type", '"fault"');
  const fault = reserveRaw(EmitterFaultAt.BYTES);
  ok(wasm.arc_world_emitter_fault(address, toUint(event.part, "part"), fault), "read a fault");
  return getEmitterFault(fault);
}

/** `error`, with the trigger named if it is about one whose children's kind is past `last`. */
export function blameTrigger(error: unknown, options: KindOptions, last: number): unknown {
  if (!(error instanceof ArcshotError) || error.cause !== "unknown-kind") return error;
  const index =
    options.triggers?.findIndex(({ kind = NO_KIND }) => kind !== NO_KIND && kind > last) ?? -1;
  if (index < 0) return error;
  return new ArcshotError(error.cause, error.message.replace(":", `: triggers[${index}]: kind:`));
}
