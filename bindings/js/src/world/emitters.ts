import { NONE, refuse, toEnum, toId, toNumber } from "../core/check.js";
import { getId } from "../core/fields.js";
import { RESULT, reserveRaw, wasm } from "../core/memory.js";
import type { Owned } from "../core/owned.js";
import { ok } from "../core/status.js";
import { pushVector, type VectorLike } from "../core/vectors.js";
import {
  EmitterAt,
  EmitterFaultAt,
  getEmitter,
  getEmitterFault,
  pushEmitterOptions,
  pushPatternOptions,
  StatusCode,
  stopModeNames,
} from "../generated/codecs.js";
import type {
  EmitterFault,
  EmitterOptions,
  EmitterState,
  PatternOptions,
  StopMode,
} from "../generated/types.js";
import { Pattern } from "./pattern.js";

function addressOf(pattern: Pattern): number {
  if (!(pattern instanceof Pattern)) refuse(pattern, "pattern", "a Pattern");
  return pattern.address;
}

function pushVelocity(velocity: VectorLike | undefined): number {
  return velocity === undefined ? 0 : pushVector(velocity, "velocity");
}

/** What fires into a world as it steps. An emitter's id goes stale once it has nothing left to do. */
export class Emitters {
  /** @internal */
  protected readonly world: Owned;

  /** @internal */
  constructor(world: Owned) {
    this.world = world;
  }

  /** Starts firing volleys, and returns the emitter's id. */
  start(options: EmitterOptions): number {
    const world = this.world.enter();
    ok(
      wasm.arc_world_start_emitter(world, pushEmitterOptions(options), RESULT),
      "start an emitter",
    );
    return getId(RESULT);
  }

  /** Starts running BulletML, and returns the emitter's id. */
  startPattern(pattern: Pattern, options: PatternOptions = NONE): number {
    const world = this.world.enter();
    const given = pushPatternOptions(options);
    ok(wasm.arc_world_start_pattern(world, addressOf(pattern), given, RESULT), "start a pattern");
    return getId(RESULT);
  }

  /** A world needs this before it restores a snapshot with a pattern that it has never run. */
  addPattern(pattern: Pattern): void {
    ok(wasm.arc_world_add_pattern(this.world.enter(), addressOf(pattern)), "add a pattern");
  }

  /** Places an emitter, which then goes on at `velocity`. */
  move(id: number, position: VectorLike, velocity?: VectorLike): void {
    const world = this.world.enter();
    const point = pushVector(position, "position");
    const status = wasm.arc_world_move_emitter_js(
      world,
      toId(id, "id"),
      point,
      pushVelocity(velocity),
    );
    ok(status, "move an emitter");
  }

  /** Places its target, likewise. */
  aim(id: number, target: VectorLike, velocity?: VectorLike): void {
    const world = this.world.enter();
    const point = pushVector(target, "target");
    const status = wasm.arc_world_aim_emitter_js(
      world,
      toId(id, "id"),
      point,
      pushVelocity(velocity),
    );
    ok(status, "aim an emitter");
  }

  /** Sets the direction of an emitter of volleys. */
  turn(id: number, direction: VectorLike): void {
    const world = this.world.enter();
    const heading = pushVector(direction, "direction");
    ok(wasm.arc_world_turn_emitter_js(world, toId(id, "id"), heading), "turn an emitter");
  }

  /** Sets a pattern's $rank, 0 to 1. */
  setRank(id: number, rank: number): void {
    const world = this.world.enter();
    ok(wasm.arc_world_rank_emitter_js(world, toId(id, "id"), toNumber(rank, "rank")), "set a rank");
  }

  /** Undefined once it has ended. */
  read(id: number, out?: EmitterState): EmitterState | undefined {
    const world = this.world.enter();
    const emitter = reserveRaw(EmitterAt.BYTES);
    const status = wasm.arc_world_read_emitter_js(world, toId(id, "id"), emitter);
    if (status === StatusCode.STALE_ID) return undefined;
    ok(status, "read an emitter");
    return getEmitter(emitter, out);
  }

  stop(id: number, mode: StopMode = "emitter"): void {
    const world = this.world.enter();
    const code = toEnum(mode, stopModeNames, "mode");
    ok(wasm.arc_world_stop_emitter_js(world, toId(id, "id"), code), "stop an emitter");
  }

  /** The emitters' faults in the last step. Each raised a "fault" event, whose `part` is its index. */
  faults(): EmitterFault[] {
    const world = this.world.enter();
    const fault = reserveRaw(EmitterFaultAt.BYTES);
    const faults: EmitterFault[] = [];
    for (;;) {
      const status = wasm.arc_world_emitter_fault(world, faults.length, fault);
      if (status === StatusCode.OUT_OF_RANGE) return faults;
      ok(status, "read a fault");
      faults.push(getEmitterFault(fault));
    }
  }
}
