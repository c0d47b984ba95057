// The details of an event.
import { toUint } from "../core/check.js";
import { reserveRaw, wasm } from "../core/memory.js";
import { ok } from "../core/status.js";
import { EventDetailsAt, getEventDetails } from "../generated/codecs.js";
import type { EventDetails } from "../generated/types.js";

export function readEventDetails(world: number, index: number, out?: EventDetails): EventDetails {
  const details = reserveRaw(EventDetailsAt.BYTES);
  ok(wasm.arc_world_event_details(world, toUint(index, "index"), details), "read details");
  return getEventDetails(details, out);
}
