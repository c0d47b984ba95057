// The whole library's Scene: the lean entry's, with bank shots and origin shift.
import { checkKeys, toNumber, toUint } from "../core/check.js";
import { List } from "../core/list.js";
import { RESULT, reserveRaw, wasm, word } from "../core/memory.js";
import { ok } from "../core/status.js";
import { pushVector, type VectorLike } from "../core/vectors.js";
import { BankShotAt, getBankShot, pushTrace, StatusCode } from "../generated/codecs.js";
import { MAX_BANK_SHOTS } from "../generated/full_constants.js";
import type { BankShot, TraceOptions } from "../generated/types.js";
import { Scene as LeanScene } from "../scene/scene.js";

export interface BankRequest {
  /** Its `velocity` is not used. Leave the target's own collider out of its layers. */
  trace: TraceOptions;
  to: VectorLike;
  speed: number;
  maxBounces: number;
}

const bankKeys = ["trace", "to", "speed", "maxBounces"];

/** Colliders, and casts and previews among them. It can stand alone; a world has its own. */
export class Scene extends LeanScene {
  /** The launches whose centres pass through `to` by way of bounces, earliest first, or none. */
  bankShots(request: BankRequest, out?: List<BankShot>): List<BankShot> {
    const address = this.enter();
    checkKeys(request, bankKeys, "options");
    const shots = reserveRaw(MAX_BANK_SHOTS * BankShotAt.BYTES);
    const status = wasm.arc_bank_shots(
      address,
      pushTrace(request.trace),
      pushVector(request.to, "to"),
      toNumber(request.speed, "speed"),
      toUint(request.maxBounces, "maxBounces"),
      shots,
      MAX_BANK_SHOTS,
      RESULT,
    );
    const isEmpty = status === StatusCode.OUT_OF_REACH;
    if (!isEmpty) ok(status, "find bank shots");
    return List.fill(out, shots, isEmpty ? 0 : word(RESULT), BankShotAt.BYTES, getBankShot);
  }

  /** Adds `offset` to every place in a scene that stands alone. A world shifts its own. */
  shift(offset: VectorLike): void {
    ok(wasm.arc_scene_shift(this.enter(), pushVector(offset, "offset")), "shift");
  }
}
