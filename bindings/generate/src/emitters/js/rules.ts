// What the C types do not say about how a struct looks in JavaScript.
import { defaultsOf } from "../../defaults";
import type { Api, Enum, Field, Struct } from "../../model";
import { camelCase, counterOf, pascalCase, shortValues } from "../../names";
import { isOmitted } from "./omitted";

/** The friendly layer converts these itself, and gets only their offsets. */
const unconverted = new Set(
  `vec3 quat spring_value allocator events host_casts query spring path shaker shaker_slot clock
   clock_channel clock_request move dash ribbon_vertex aim_item aim_result`
    .split(/\s+/)
    .map((name) => `arc_${name}`),
);

/** Names that the DOM has taken, or that say too little without their prefix. */
const renamed: Record<string, string> = {
  arc_event: "ProjectileEvent",
  arc_range: "FarthestShot",
  arc_response: "KindResponse",
  arc_key: "TrackKey",
  arc_emitter: "EmitterState",
  arc_emitter_options: "EmitterTuning",
  arc_child: "ChildBirth",
};

const booleans = new Set([
  "arc_cluster_pose.tinted",
  "arc_collider.one_way",
  "arc_collider.scenery",
  "arc_dialogue_progress.finished",
  "arc_event.ended",
  "arc_kind.measures",
  "arc_leg.sliding",
  "arc_teleport.gravity",
  "arc_tile.solid",
  "arc_pattern_info.horizontal",
  "arc_emitter.firing",
  "arc_emitter_options.on_demand",
  "arc_steering.leads",
  "arc_stroke.continues",
  "arc_trigger.ends",
]);

/** Fields that the friendly layer fills in. */
const managed = new Set([
  "arc_settings.own",
  "arc_prediction.positions",
  "arc_prediction.events",
  "arc_prediction.event_capacity",
  "arc_prediction.children",
  "arc_prediction.child_capacity",
]);

/** Fields whose bits are given by name: the names' type, and their enum. */
const namedBits: Record<string, { type: string; from: string }> = {
  "arc_field.replaces": { type: "Replaced", from: "arc_replaces_flag" },
  "arc_trigger.on": { type: "Occasion", from: "arc_occasion_flag" },
  "arc_world_options.wraps": { type: "Axis", from: "arc_wrap_flag" },
};

/** The length of an array that a field points to: a field that gets it, or two that multiply to it. */
export type Length = { counter: string; per: number } | { product: [string, string] };

const lengths: Record<string, Length> = {
  "arc_geometry.indices": { counter: "triangle_count", per: 3 },
  "arc_geometry.cells": { product: ["columns", "rows"] },
  "arc_geometry.heights": { product: ["columns", "rows"] },
};

/** Fields in which bit n stands for value n of an enum, whose names they take. */
const enumMasks: Record<string, string> = { "arc_kind.muted": "arc_event_type" };

/** Whether giving one of its fields turns another on; see core/inferred.ts. */
export const hasInferredFields = ({ name }: Struct): boolean =>
  /^arc_(collider|emitter_options|steering)$/.test(name);

const key = (struct: Struct, field: Field): string => `${struct.name}.${field.name}`;

export const isBoolean = (struct: Struct, field: Field): boolean =>
  booleans.has(key(struct, field));
/** Whether a struct that the library gives may lack the field. */
export const isOptional = (struct: Struct, field: Field): boolean =>
  isOmitted(struct, field) || key(struct, field) === "arc_trigger.volley";
/** Whether an error names it with its field, since a kind has fields of the same names. */
export const isPartOfKind = ({ name }: Struct): boolean =>
  /^arc_(trigger|wave|orbit|tracks|beam)$/.test(name);
/** The type of the names that a field's bits go by, and the constant that lists them. */
export function bitNamesOf(
  struct: Struct,
  field: Field,
): { type: string; names: string } | undefined {
  const masked = enumMasks[key(struct, field)];
  if (masked) return { type: typeName(masked), names: namesConstant(masked) };
  const type = namedBits[key(struct, field)]?.type;
  return type ? { type, names: namesConstant(type) } : undefined;
}
export const isMask = ({ name }: Field): boolean => /(layers|channels)$/.test(name);
export const isAllocator = ({ name }: Field): boolean => name === "allocator";
export const defaultOf = (struct: Struct, field: Field): number | undefined =>
  defaultsOf(struct)[field.name];

export function lengthOf(struct: Struct, field: Field): Length | undefined {
  if (field.type.kind !== "pointer") return undefined;
  const counter = counterOf(struct, field);
  return lengths[key(struct, field)] ?? (counter ? { counter, per: 1 } : undefined);
}

/** The fields that a user sees. */
export function visibleFields(struct: Struct): Field[] {
  const counters = struct.fields.flatMap((field) => {
    const length = lengthOf(struct, field);
    return length && "counter" in length ? [length.counter] : [];
  });
  const hidden = ["size", "reserved", "opaque", "allocator", ...counters];
  return struct.fields.filter(
    (field) => !hidden.includes(field.name) && !managed.has(key(struct, field)),
  );
}

export const converted = (api: Api): Struct[] =>
  api.structs.filter(({ name }) => !unconverted.has(name));

/** Whether JavaScript can give one, which it cannot if it holds text or a hash, or is only a result. */
export function isWritable(struct: Struct): boolean {
  return !/^arc_(pattern_note|pattern_info|emitter_fault|dialogue_error|child|stroke)$/.test(
    struct.name,
  );
}

/** Whether the library can give one. Of the option structs, it gives only those that it reads back. */
export function isReadable(struct: Struct): boolean {
  const { name, init } = struct;
  return (
    !init ||
    isPartOfKind(struct) ||
    /^arc_(kind|motion|steering|settings|collider|material|air|field|text_effect)$/.test(name) ||
    /^arc_(volley|emitter_options)$/.test(name)
  );
}

export const typeName = (name: string): string => renamed[name] ?? pascalCase(name);

export function inputName({ name, init }: Struct): string {
  if (name.endsWith("_options")) return pascalCase(name);
  return typeName(name) + (init ? "Options" : "Input");
}

export const namesConstant = (name: string): string => `${camelCase(name)}Names`;

/** An enum's values as strings, such as "out-of-reach". */
export function spellings(declared: Enum): { text: string; value: number; doc: string }[] {
  return shortValues(declared).map(({ name, ...rest }) => ({
    text: name.replaceAll("_", "-"),
    ...rest,
  }));
}

/** Each type of named bits, with its names from bit 0 up. */
export function bitTypes(api: Api): { type: string; bits: { text: string; doc: string }[] }[] {
  return Object.values(namedBits).map(({ type, from }) => {
    const bits = api.enums.filter(({ name }) => name === from).flatMap(spellings);
    if (bits.length === 0 || bits.some(({ value }, index) => value !== 1 << index)) {
      throw new Error(`${from} must name each bit in turn, from bit 0`);
    }
    return { type, bits };
  });
}

export function structNamed(api: Api, name: string): Struct {
  const struct = api.structs.find((candidate) => candidate.name === name);
  if (!struct) throw new Error(`there is no struct ${name}`);
  return struct;
}

export function unsupported(struct: Struct, field: Field): never {
  throw new Error(`${key(struct, field)} needs a rule in bindings/generate/src/emitters/js`);
}
