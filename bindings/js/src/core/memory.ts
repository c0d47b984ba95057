// The wasm instance and its memory. No view of that memory ever reaches the user: data is copied to
// and from their own arrays, which therefore stay valid when it grows.
import type { Exports } from "../generated/exports.js";
import { fail } from "./error.js";
import { clearSuspects } from "./suspects.js";

interface Module extends Exports {
  memory: WebAssembly.Memory;
  heap_allocate(context: 0, size: number): number;
  heap_release(context: 0, address: number, size: number): void;
  heap_allocator(): number;
}

const STAGE_POWER = 15;
const MOST_BYTES = 2 ** 31;

export let wasm: Module;
export let allocator: number;
export let U8: Uint8Array;
export let I32: Int32Array;
export let U32: Uint32Array;
export let F32: Float32Array;
export let F64: Float64Array;

/** Where a call's count or other small result goes. It has room for 32 bytes. */
export let RESULT: number;

let stage: number;
let stageViews: Uint8Array[];

// Scratch memory holds a call's arguments and results, until the next call begins.
let scratchStart = 0;
let scratchSize = 0;
let scratchUsed = 0;
const outgrown: [address: number, size: number][] = [];

export function makeViews(): void {
  const { buffer } = wasm.memory;
  U8 = new Uint8Array(buffer);
  I32 = new Int32Array(buffer);
  U32 = new Uint32Array(buffer);
  F32 = new Float32Array(buffer);
  F64 = new Float64Array(buffer);
  stageViews = Array.from({ length: STAGE_POWER + 1 }, (_, power) =>
    U8.subarray(stage, stage + 2 ** power),
  );
}

export function attach(instance: WebAssembly.Instance): void {
  wasm = instance.exports as unknown as Module;
  allocator = wasm.heap_allocator();
  RESULT = allocate(32);
  stage = allocate(2 ** STAGE_POWER);
  reserveRaw(1);
  makeViews();
}

export function allocate(size: number): number {
  const address = size < MOST_BYTES && wasm.heap_allocate(0, size);
  return address || fail("out-of-memory", `wasm memory has no room for ${size} bytes`);
}

export function release(address: number, size: number): void {
  wasm.heap_release(0, address, size);
}

/** Starts a call, and takes back the scratch memory of the one before. */
export function begin(): void {
  if (!wasm) fail("not-loaded", "Arcshot is not loaded yet: await load() first");
  scratchUsed = 0;
  clearSuspects();
  for (let block = outgrown.pop(); block; block = outgrown.pop()) release(block[0], block[1]);
}

/** Scratch memory with anything in it. */
export function reserveRaw(size: number): number {
  if (scratchUsed + size > scratchSize) {
    const larger = 16 * Math.ceil(((scratchUsed + size) * 1.25 + 16384) / 16);
    const address = allocate(larger);
    if (scratchStart) outgrown.push([scratchStart, scratchSize]);
    scratchStart = address;
    scratchSize = larger | 0;
  }
  const address = scratchStart + scratchUsed;
  scratchUsed += (size + 15) & ~15;
  return address;
}

/** Scratch memory full of zeros. */
export function reserve(size: number): number {
  const address = reserveRaw(size);
  if (size > 256) U8.fill(0, address, address + size);
  else for (let at = 0; at < size; at += 8) F64[(address + at) >> 3] = 0;
  return address;
}

export function word(address: number): number {
  return U32[address >> 2] as number;
}

const aliases = new WeakMap<ArrayBufferView, Uint8Array>();

/** The bytes of any typed array. Only the first call for an array allocates. */
export function bytesOf(array: ArrayBufferView, label: string): Uint8Array {
  if (array instanceof Uint8Array) return array;
  if (!ArrayBuffer.isView(array)) fail("wrong-type", `${label} must be a typed array`);
  let bytes = aliases.get(array);
  if (bytes?.length !== array.byteLength) {
    bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    aliases.set(array, bytes);
  }
  return bytes;
}

export function pushBytes(bytes: Uint8Array): number {
  const address = reserveRaw(bytes.length);
  if (bytes.length > 0) U8.set(bytes, address);
  return address;
}

/** A subarray would be garbage, so this copies through views that were made once. */
export function copyOut(address: number, size: number, to: Uint8Array): void {
  for (let done = 0; done < size; ) {
    const piece = stageViews[Math.min(STAGE_POWER, 31 - Math.clz32(size - done))] as Uint8Array;
    U8.copyWithin(stage, address + done, address + done + piece.length);
    to.set(piece, done);
    done += piece.length;
  }
}
