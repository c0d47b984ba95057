import { checkObject, NONE, refuse, toNumber, toUint } from "../core/check.js";
import { putId } from "../core/fields.js";
import { List, Room } from "../core/list.js";
import {
  allocate,
  begin,
  F64,
  I32,
  RESULT,
  release,
  reserve,
  reserveRaw,
  wasm,
  word,
} from "../core/memory.js";
import { ok } from "../core/status.js";
import { putVector, type VectorLike } from "../core/vectors.js";
import {
  ClearanceAt,
  getLanding,
  getLeg,
  getSegment,
  HitAt,
  LandingAt,
  LegAt,
  newSegment,
  pushAim,
  pushClearShot,
  pushMotion,
  pushTeleport,
  pushTrace,
  QueryAt,
  SegmentAt,
} from "../generated/codecs.js";
import type { Landing, Leg, Segment, TeleportOptions, TraceOptions } from "../generated/types.js";
import {
  type ClearShot,
  type ClearShotRequest,
  clearShotKeys,
  getClearShot,
} from "./clear_shot.js";

/** The first thing that your own cast met. */
export interface RaycastHit {
  /** Of the way along the segment, 0 to 1. */
  fraction: number;
  /** Out of the collider. */
  normal: VectorLike;
  /** Your number for the collider, above 0; default 1. */
  collider?: number;
  layer?: number;
  part?: number;
}

/** Casts a segment through your own physics. `segment` is filled again for the next cast. */
export type Raycast = (segment: Segment) => RaycastHit | undefined | null;

// The raycast may call Arcshot too, so a query cannot lie in scratch memory. It has a block of its
// own, with its segments and then its legs after it.
const SEGMENTS_AT_ONCE = 32;
const SEGMENTS = QueryAt.BYTES;
const LEGS = SEGMENTS + SEGMENTS_AT_ONCE * SegmentAt.BYTES;

function putRaycastHit(address: number, hit: RaycastHit): void {
  checkObject(hit, "hit");
  putId(address + HitAt.collider, hit.collider ?? 1, "collider");
  F64[(address + HitAt.fraction) >> 3] = toNumber(hit.fraction, "fraction");
  putVector(address + HitAt.normal, hit.normal, "normal");
  I32[(address + HitAt.layer) >> 2] = toUint(hit.layer ?? 0, "layer");
  I32[(address + HitAt.part) >> 2] = toUint(hit.part ?? 0, "part");
}

/** A Scene's previews, against colliders that only your own raycasts know. */
export class HostScene {
  readonly #raycast: Raycast;
  readonly #tolerance: number;
  readonly #skin: number;
  readonly #segment = newSegment();
  readonly #room = new Room();

  /** The segments stay within `tolerance` of the curve, and start `skin` off your colliders. */
  constructor(raycast: Raycast, tolerance = 0.01, skin = 0) {
    if (typeof raycast !== "function") refuse(raycast, "raycast", "a function");
    this.#raycast = raycast;
    this.#tolerance = toNumber(tolerance, "tolerance");
    this.#skin = toNumber(skin, "skin");
  }

  trace(options: TraceOptions, out?: List<Leg>): List<Leg> {
    for (;;) {
      begin();
      const { capacity } = this.#room;
      const query = allocate(LEGS + capacity * LegAt.BYTES);
      try {
        ok(
          wasm.arc_query_begin_trace(
            query,
            pushTrace(options),
            toNumber(this.#tolerance, "tolerance"),
          ),
          "trace",
        );
        this.#run(query, capacity);
        const status = wasm.arc_query_end_trace(query, RESULT);
        if (this.#room.outgrown(status)) continue;
        ok(status, "trace");
        return List.fill(out, query + LEGS, word(RESULT), LegAt.BYTES, getLeg);
      } finally {
        release(query, LEGS + capacity * LegAt.BYTES);
      }
    }
  }

  teleport(options: TeleportOptions, out?: Landing): Landing {
    begin();
    const query = allocate(LEGS);
    try {
      const teleport = pushTeleport(options);
      ok(
        wasm.arc_query_begin_teleport(query, teleport, toNumber(this.#tolerance, "tolerance")),
        "trace a teleport",
      );
      this.#run(query, 0);
      const landing = reserveRaw(LandingAt.BYTES);
      ok(wasm.arc_query_end_teleport(query, landing), "trace a teleport");
      return getLanding(landing, out);
    } finally {
      release(query, LEGS);
    }
  }

  clearShot(request: ClearShotRequest, out?: ClearShot): ClearShot {
    begin();
    const query = allocate(LEGS);
    try {
      const search = pushClearShot(request, clearShotKeys);
      const aim = pushAim(request.aim);
      const motion = pushMotion(request.motion ?? NONE);
      const status = wasm.arc_query_begin_clear_shot(
        query,
        aim,
        motion,
        search,
        toNumber(this.#tolerance, "tolerance"),
      );
      ok(status, "find a clear shot");
      this.#run(query, 0);
      const clearance = reserve(ClearanceAt.BYTES);
      return getClearShot(wasm.arc_query_end_clear_shot(query, clearance), clearance, out);
    } finally {
      release(query, LEGS);
    }
  }

  #run(query: number, legCapacity: number): void {
    const legs = legCapacity && query + LEGS;
    ok(wasm.arc_query_set_skin(query, toNumber(this.#skin, "skin")), "cast");
    for (;;) {
      ok(wasm.arc_query_segments(query, query + SEGMENTS, SEGMENTS_AT_ONCE, RESULT), "cast");
      const count = word(RESULT);
      if (count === 0) return;
      let cast = 0;
      let hit: ReturnType<Raycast>;
      for (; cast < count && !hit; cast++) {
        hit = this.#raycast(getSegment(query + SEGMENTS + cast * SegmentAt.BYTES, this.#segment));
      }
      begin();
      const hits = reserve(cast * HitAt.BYTES);
      if (hit) putRaycastHit(hits + (cast - 1) * HitAt.BYTES, hit);
      ok(wasm.arc_query_answer(query, hits, cast, legs, legCapacity), "use a raycast's hit");
    }
  }
}
