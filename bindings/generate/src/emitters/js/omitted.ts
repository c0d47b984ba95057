// What `arcshot/lean` leaves out, to keep its download small. Its wasm is built with
// ARC_FULL_BUILD=0, and its script is bundled with FULL_BUILD false.
import { badFieldOf } from "../../blame";
import type { Api, Field, Struct } from "../../model";

/** Headers, and the declarations and struct fields elsewhere that belong with them. */
const omitted = new Set(
  `air.h field.h spin.h zero.h bank.h replication.h shift.h dialogue.h
   arc_motion.air arc_motion.fields arc_settings.spin arc_teleport.motion
   arc_kind.inertia arc_kind.rolling_resistance arc_trace.inertia arc_trace.rolling_resistance

   course.h trigger.h beam.h gun.h arc_world_collect ARC_MAX_TAIL
   arc_steering.leads arc_steering.homing_delay arc_steering.homing_time
   arc_steering.seek_layers arc_steering.seek_range arc_steering.seek_cone
   arc_kind.tail arc_kind.layer arc_kind.triggers arc_kind.wave arc_kind.orbit arc_kind.tracks
   arc_kind.beam arc_settings.phase arc_emitter_options.inherit arc_emitter_options.on_demand
   arc_emitter.cooldown arc_world_options.wraps arc_spring_batch_follow`.split(/\s+/),
);

export const isOmitted = (struct: Struct, field: Field): boolean =>
  omitted.has(`${struct.name}.${field.name}`);

/** The API without those declarations. A struct keeps all its fields, which its layout needs. */
export function leanApi(api: Api): Api {
  const kept = <Item extends { header: string; name: string }>(items: Item[]): Item[] =>
    items.filter(({ header, name }) => !omitted.has(header) && !omitted.has(name));
  const badFieldCalls = api.structs
    .filter(({ header }) => omitted.has(header))
    .map(({ name }) => badFieldOf(name));
  return {
    version: api.version,
    headers: api.headers.filter(({ name }) => !omitted.has(name)),
    functions: kept(api.functions).filter(({ name }) => !badFieldCalls.includes(name)),
    structs: kept(api.structs),
    enums: kept(api.enums),
    constants: kept(api.constants),
    opaques: kept(api.opaques),
    aliases: kept(api.aliases),
  };
}
