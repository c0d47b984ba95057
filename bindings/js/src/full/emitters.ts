// The whole library's Emitters: the lean entry's, with guns and retuning.
import { NONE, toBoolean, toId } from "../core/check.js";
import { wasm } from "../core/memory.js";
import { merged } from "../core/merge.js";
import { ok } from "../core/status.js";
import { pushVector, type VectorLike } from "../core/vectors.js";
import {
  getEmitterOptions,
  pushEmitterOptions,
  pushVolley,
  StatusCode,
} from "../generated/codecs.js";
import type { EmitterOptions, EmitterTuning, VolleyOptions } from "../generated/types.js";
import { Emitters as LeanEmitters } from "../world/emitters.js";

function readInto(world: number, id: number, options: number): number {
  return wasm.arc_world_read_emitter_options_js(world, toId(id, "id"), options, pushVolley(NONE));
}

/** What fires into a world as it steps. An emitter's id goes stale once it has nothing left to do. */
export class Emitters extends LeanEmitters {
  /** Holds the trigger of an emitter that is `onDemand` for the next step. It keeps its interval. */
  fire(id: number): void {
    ok(wasm.arc_world_fire_emitter_js(this.world.enter(), toId(id, "id")), "fire an emitter");
  }

  /** As `set` takes them, with what is left of `volleys` and `delay`. Undefined once it ends. */
  readOptions(id: number, out?: EmitterTuning): EmitterTuning | undefined {
    const world = this.world.enter();
    const options = pushEmitterOptions(NONE);
    const status = readInto(world, id, options);
    if (status === StatusCode.STALE_ID) return undefined;
    ok(status, "read an emitter");
    return getEmitterOptions(options, out);
  }

  /** Replaces all its options. It keeps its id, its velocity, its cooldown and its count of volleys. */
  set(id: number, options: EmitterOptions): void {
    const address = this.world.enter();
    const given = pushEmitterOptions(options);
    ok(wasm.arc_world_set_emitter_js(address, toId(id, "id"), given), "change an emitter");
  }

  /** Changes the options that are given, within `volley` too. */
  update(id: number, changes: EmitterOptions): void {
    const world = this.world.enter();
    const address = pushEmitterOptions(NONE);
    ok(readInto(world, id, address), "change an emitter");
    const old = getEmitterOptions(address);
    const options = merged<EmitterOptions>(old, changes, "options");
    const { aim, target, targetVelocity, volley = NONE } = changes;
    options.volley = merged<VolleyOptions>(old.volley, volley, "volley");
    if (!aim && targetVelocity) options.aim = "lead";
    else if (!aim && target && old.aim === "fixed") options.aim = "direct";
    this.set(id, options);
  }

  /** Turns a pattern's own shots, so that their direction 0 is along `up`. Aimed ones stay aimed. */
  turnPattern(id: number, up: VectorLike): void {
    const address = this.world.enter();
    ok(
      wasm.arc_world_turn_pattern_js(address, toId(id, "id"), pushVector(up, "up")),
      "turn a pattern",
    );
  }

  /** Holds a pattern's own scripts where they are, or lets them go on. Its bullets' scripts run on. */
  pausePattern(id: number, paused = true): void {
    const world = this.world.enter();
    const flag = toBoolean(paused, "paused");
    ok(wasm.arc_world_pause_pattern_js(world, toId(id, "id"), flag), "pause a pattern");
  }
}
