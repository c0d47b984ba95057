// Sending chosen projectiles to another world.

import { toEnum, toId, toNumber, toUint } from "../core/check.js";
import { getId, getIds, type Ids, idCount, pushIds } from "../core/fields.js";
import { Room } from "../core/list.js";
import { bytesOf, pushBytes, RESULT, reserveRaw, U8, wasm, word } from "../core/memory.js";
import type { Owned } from "../core/owned.js";
import { ok } from "../core/status.js";
import { replicaModeNames, StatusCode } from "../generated/codecs.js";
import type { ReplicaMode } from "../generated/types.js";

const packetRoom = new Room();
const idRoom = new Room();

export function writeReplicas(world: Owned, ids: Ids): Uint8Array<ArrayBuffer> {
  const address = world.enter();
  const given = pushIds(ids);
  for (;;) {
    const { capacity } = packetRoom;
    const bytes = reserveRaw(capacity);
    const count = idCount(ids);
    const status = wasm.arc_world_write_replicas(address, given, count, bytes, capacity, RESULT);
    if (packetRoom.outgrown(status)) continue;
    ok(status, "write replicas");
    return U8.slice(bytes, bytes + word(RESULT));
  }
}

export function applyReplicas(
  world: Owned,
  packet: Uint8Array | ArrayBuffer,
  mode: ReplicaMode,
): Float64Array {
  const address = world.enter();
  const code = toEnum(mode, replicaModeNames, "mode");
  const bytes = packet instanceof ArrayBuffer ? new Uint8Array(packet) : bytesOf(packet, "packet");
  const size = bytes.length;
  const given = pushBytes(bytes);
  for (;;) {
    const { capacity } = idRoom;
    const made = reserveRaw(8 * capacity);
    const status = wasm.arc_world_apply_replicas(
      address,
      given,
      size,
      code,
      made,
      capacity,
      RESULT,
    );
    if (idRoom.outgrown(status)) continue;
    ok(status, "apply replicas");
    const ids = new Float64Array(word(RESULT));
    getIds(made, ids.length, ids);
    return ids;
  }
}

export function findUser(world: Owned, user: number, kind: number): number {
  const address = world.enter();
  const number = toUint(kind, "kind");
  ok(wasm.arc_world_find_user_js(address, number, toId(user, "user"), RESULT), "find a projectile");
  return getId(RESULT);
}

export function catchUp(world: Owned, ids: Ids, dt: number, steps: number): void {
  const status = wasm.arc_world_catch_up(
    world.enter(),
    pushIds(ids),
    idCount(ids),
    toNumber(dt, "dt"),
    toUint(steps, "steps"),
  );
  if (status !== StatusCode.EVENTS_DROPPED) ok(status, "catch up");
}
