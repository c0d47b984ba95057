// Moving beams, and drawing beams and tails.

import { refuse, toId, toNumber, toUint } from "../core/check.js";
import { countOf, pushIds } from "../core/fields.js";
import { List, Room } from "../core/list.js";
import { bytesOf, copyOut, RESULT, reserveRaw, wasm, word } from "../core/memory.js";
import type { Owned } from "../core/owned.js";
import { ok } from "../core/status.js";
import { Floats, type Points, pushPoints, pushVector, type VectorLike } from "../core/vectors.js";
import { getStroke, StatusCode, StrokeAt, Vec3At } from "../generated/codecs.js";
import { MAX_LINE_POINTS } from "../generated/full_constants.js";
import type { Stroke } from "../generated/types.js";

export function moveBeam(
  world: Owned,
  id: number,
  position?: VectorLike,
  direction?: VectorLike,
): void {
  const address = world.enter();
  if (typeof id !== "number") refuse(id, "id", "a number");
  const start = position === undefined ? 0 : pushVector(position, "position");
  const heading = direction === undefined ? 0 : pushVector(direction, "direction");
  ok(wasm.arc_world_move_beams(address, pushIds(id), start, heading, 1), "move a beam");
}

export function moveBeams(
  world: Owned,
  ids: ArrayLike<number>,
  positions?: Points,
  directions?: Points,
): void {
  const address = world.enter();
  const count = countOf(ids, 1, "ids");
  const starts = positions === undefined ? 0 : pushPoints(positions, "positions", count);
  const headings = directions === undefined ? 0 : pushPoints(directions, "directions", count);
  ok(wasm.arc_world_move_beams(address, pushIds(ids), starts, headings, count), "move beams");
}

/** Where `writeStrokes` puts each field of a `Stroke`, in bytes. */
export const STROKE_LAYOUT = {
  stride: StrokeAt.BYTES as number,
  /** 64 bits each, unsigned. */
  projectileOffset: StrokeAt.projectile as number,
  userOffset: StrokeAt.user as number,
  /** Three floats each. */
  fromOffset: StrokeAt.from as number,
  toOffset: StrokeAt.to as number,
  /** One float each. */
  radiusOffset: StrokeAt.radius as number,
  progressOffset: StrokeAt.progress as number,
  /** A 32-bit integer: 0 for warning, 1 for active and 2 for fading. */
  phaseOffset: StrokeAt.phase as number,
  /** A 32-bit integer, 0 or 1. */
  continuesOffset: StrokeAt.continues as number,
} as const;

function callForStrokes(
  world: number,
  kind: number,
  fraction: number,
  strokes: number,
  capacity: number,
): number {
  const number = toUint(kind, "kind");
  toNumber(fraction, "fraction");
  return wasm.arc_world_write_strokes(world, number, fraction, strokes, capacity, RESULT);
}

export function writeStrokes(
  world: Owned,
  kind: number,
  buffer: ArrayBufferView,
  fraction: number,
): number {
  const address = world.enter();
  const bytes = bytesOf(buffer, "buffer");
  const capacity = Math.floor(bytes.length / StrokeAt.BYTES);
  const strokes = reserveRaw(capacity * StrokeAt.BYTES);
  const status = callForStrokes(address, kind, fraction, strokes, capacity);
  if (status !== StatusCode.BUFFER_TOO_SMALL) ok(status, "write strokes");
  copyOut(strokes, Math.min(capacity, word(RESULT)) * StrokeAt.BYTES, bytes);
  return word(RESULT);
}

const strokeRoom = new Room();

export function readStrokes(
  world: Owned,
  kind: number,
  fraction: number,
  out?: List<Stroke>,
): List<Stroke> {
  for (;;) {
    const address = world.enter();
    const strokes = reserveRaw(strokeRoom.capacity * StrokeAt.BYTES);
    const status = callForStrokes(address, kind, fraction, strokes, strokeRoom.capacity);
    if (strokeRoom.outgrown(status)) continue;
    ok(status, "read strokes");
    return List.fill(out, strokes, word(RESULT), StrokeAt.BYTES, getStroke);
  }
}

export function readLine(
  world: Owned,
  id: number,
  fraction: number,
  out?: Floats,
): Floats | undefined {
  const address = world.enter();
  const points = reserveRaw(MAX_LINE_POINTS * Vec3At.BYTES);
  const status = wasm.arc_world_read_line_js(
    address,
    toId(id, "id"),
    toNumber(fraction, "fraction"),
    points,
    MAX_LINE_POINTS,
    RESULT,
  );
  if (status === StatusCode.STALE_ID) return undefined;
  ok(status, "read a line");
  return Floats.fill(out, points, word(RESULT), 3);
}
