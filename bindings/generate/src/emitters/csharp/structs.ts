// Structs, in three forms: as C has them, as plain data for both layers, and as options.
import { defaultsOf } from "../../defaults";
import type { Field, Struct } from "../../model";
import { counterOf, pascalCase } from "../../names";
import type { Speller } from "./speller";
import { block, summary } from "./text";

const sequential = "[StructLayout(LayoutKind.Sequential)]";

/** Fields of 0 or 1. */
const booleans =
  /^(arrived|continues|ended|ends|finished|firing|gravity|held|horizontal|leads|measures|on_demand|one_way|resting|scenery|sliding|solid|tinted)$/;

/** Fields that hold the bits of an enum. */
const flags: Record<string, string> = {
  "arc_field.replaces": "arc_replaces_flag",
  "arc_move.flags": "arc_move_flag",
  "arc_settings.own": "arc_own_flag",
  "arc_trigger.on": "arc_occasion_flag",
  "arc_world_options.wraps": "arc_wrap_flag",
};

/** Links for which the defaults differ from none at all, so that none is null. */
const nullable = /^arc_kind\.(wave|orbit|tracks|beam)$/;

/** State that only the library may change, with the fields that users read. */
const states: Record<string, string[]> = {
  arc_clock: ["base_scale"],
  arc_path: ["position", "heading", "progress", "arrived", "user", "duration", "from", "to"],
  arc_shaker: ["position", "rotation", "strength", "active"],
  arc_spring: [
    "position",
    "velocity",
    "target",
    "stiffness",
    "damping",
    "space",
    "resting",
    "held",
  ],
};
const records = ["arc_clock_channel", "arc_clock_request", "arc_shaker_slot"];

/** Options that the friendly layer fills from a method's arguments. */
const plumbing = ["arc_geometry", "arc_scene_options"];

const homesOnPoint = "if (raw.target == 0) raw.target = Constants.TargetPoint";

/** What setting a field does besides, since without that it would mean nothing. */
const turnsOn: Record<string, string> = {
  "arc_settings.lifetime": "raw.own |= OwnSettings.Lifetime",
  "arc_settings.radius": "raw.own |= OwnSettings.Radius",
  "arc_settings.spin": "raw.own |= OwnSettings.Spin",
  "arc_settings.time_scale": "raw.own |= OwnSettings.TimeScale",
  "arc_settings.target": "raw.own |= OwnSettings.Target",
  "arc_settings.target_point": `raw.own |= OwnSettings.Target; ${homesOnPoint}`,
  "arc_steering.target_point": homesOnPoint,
  "arc_collider.geometry": "if (value != 0) raw.shape = Shape.Geometry",
};

const isBoolean = ({ name, type }: Field) => booleans.test(name) && type.kind === "scalar";

/** C# has fixed buffers of numbers alone, so any other array is a field for each element. */
const isBuffer = ({ type }: Field) =>
  type.kind === "array" && ["scalar", "char"].includes(type.of.kind);

function typeOf(struct: Struct, { name, type }: Field, spell: Speller): string {
  const flag = flags[`${struct.name}.${name}`];
  return flag ? spell.name(flag) : spell.type(type.kind === "array" ? type.of : type);
}

/** The name that a field is stored under. Analysers refuse two that differ in case alone. */
function stored(struct: Struct, { name }: Field, spell: Speller): string {
  return spell.isRaw(struct.name) ? `@${name}` : `_${name}`;
}

function declaration(struct: Struct, field: Field, spell: Speller): string {
  const type = typeOf(struct, field, spell);
  const name = stored(struct, field, spell);
  if (field.type.kind !== "array") return `${type} ${name};`;
  if (isBuffer(field)) return `fixed ${type} ${name}[${field.type.length}];`;
  const names = Array.from({ length: field.type.length }, (_, i) => `${name}${i}`);
  return `${type} ${names.join(", ")};`;
}

/** A whole field's default. A quaternion has none, as the library refuses one of zeros. */
const defaultOf = (struct: Struct, { name }: Field): number | undefined => defaultsOf(struct)[name];

const defaulted = (struct: Struct): Field[] =>
  struct.fields.filter((field) => defaultOf(struct, field) !== undefined);

function defaultLiteral(struct: Struct, field: Field, spell: Speller): string {
  const value = defaultOf(struct, field) ?? 0;
  return typeOf(struct, field, spell) === "float" ? `${value}f` : `${value | 0}`;
}

/** A field of a plain struct that has defaults; see Arcshot/Blank.cs. */
function fillingField(struct: Struct, field: Field, spell: Speller): string[] {
  const raw = stored(struct, field, spell);
  const hasDefault = defaulted(struct).includes(field);
  const get = hasDefault
    ? `${raw} == 0 && Blank.Is(this) ? ${defaultLiteral(struct, field, spell)} : ${raw}`
    : raw;
  const set = `${raw} = value; Seal()`;
  return [
    `internal ${declaration(struct, field, spell)}`,
    ...spell.doc(field),
    ...property(typeOf(struct, field, spell), pascalCase(field.name), get, set),
  ];
}

function fillingMethods(struct: Struct, spell: Speller): string[] {
  const fields = defaulted(struct);
  const mayBeBlank = fields.map((field) => `${stored(struct, field, spell)} == 0`).join(" && ");
  const fills = fields.map(
    (field) => `${stored(struct, field, spell)} = ${defaultLiteral(struct, field, spell)};`,
  );
  return [
    ...block("private void Fill()", block(`if (${mayBeBlank} && Blank.Open(ref this))`, fills)),
    ...block("private void Seal()", [`if (${mayBeBlank}) Blank.Close(ref this);`]),
  ];
}

function isPublicField(struct: Struct, field: Field, spell: Speller): boolean {
  return (
    spell.isShared(struct.name) &&
    !(struct.name in states) &&
    !records.includes(struct.name) &&
    defaulted(struct).length === 0 &&
    !isBoolean(field) &&
    field.type.kind !== "array" &&
    field.name !== "reserved"
  );
}

/** The address of a field of the local `value`. */
export function addressOf(struct: Struct, field: Field, spell: Speller): string {
  if (isPublicField(struct, field, spell)) return `&value.${pascalCase(field.name)}`;
  const place = `value.${stored(struct, field, spell)}`;
  if (isBuffer(field)) return place;
  return field.type.kind === "array" ? `&${place}0` : `&${place}`;
}

export function rawStruct(struct: Struct, spell: Speller): string[] {
  const fields = struct.fields.flatMap((field) => [
    ...summary(field.doc || field.name),
    `public ${declaration(struct, field, spell)}`,
  ]);
  return [
    ...summary(`As in ${struct.header}.`),
    sequential,
    ...block(`public unsafe struct ${struct.name}`, fields),
  ];
}

function sharedField(struct: Struct, field: Field, spell: Speller): string[] {
  const name = pascalCase(field.name);
  const type = typeOf(struct, field, spell);
  if (isPublicField(struct, field, spell)) return [...spell.doc(field), `public ${type} ${name};`];

  const storage = `internal ${declaration(struct, field, spell)}`;
  const readable = states[struct.name];
  if (readable ? !readable.includes(field.name) : !isBoolean(field)) return [storage];
  const raw = stored(struct, field, spell);
  let property = `${type} ${name} { readonly get => ${raw}; set => ${raw} = value; }`;
  if (isBoolean(field))
    property = readable
      ? `readonly bool ${name} => ${raw} != 0;`
      : `bool ${name} { readonly get => ${raw} != 0; set => ${raw} = value ? 1 : 0; }`;
  else if (field.name !== "user") property = `readonly ${type} ${name} => ${raw};`;
  return [storage, ...fieldDoc(field, spell), `public ${property}`];
}

function fieldDoc(field: Field, spell: Speller): string[] {
  if (!isBoolean(field)) return spell.doc(field);
  const doc = field.doc.replace(/\b1\b/g, "true").replace(/\b0\b/g, "false");
  return spell.doc({ ...field, doc });
}

/** A struct with no comment of its own is what its header is about. */
function structDoc(struct: Struct, spell: Speller): string[] {
  const header = spell.api.headers.find(({ name }) => name === struct.header);
  const isTopic = struct.header === `${struct.name.slice("arc_".length)}.h`;
  const topic = isTopic ? header?.doc.split("\n\n")[0] : "";
  return spell.doc({ name: struct.name, doc: topic || struct.doc });
}

export function sharedStruct(struct: Struct, spell: Speller): string[] {
  const access = records.includes(struct.name) ? "internal" : "public";
  const members =
    defaulted(struct).length === 0
      ? struct.fields.flatMap((field) => sharedField(struct, field, spell))
      : [
          ...struct.fields.flatMap((field) => fillingField(struct, field, spell)),
          ...fillingMethods(struct, spell),
        ];
  return [
    ...structDoc(struct, spell),
    sequential,
    ...block(`${access} unsafe partial struct ${spell.name(struct.name)}`, members),
  ];
}

function property(type: string, name: string, get: string, set: string): string[] {
  return block(`public ${type} ${name}`, [`readonly get => ${get};`, `set { Fill(); ${set}; }`]);
}

/** Arrays and their counts, and long lists, are left to the hand-written half of the struct. */
function optionField(struct: Struct, field: Field, spell: Speller): string[] {
  const { name, type } = field;
  const doc = fieldDoc(field, spell);
  if (/^(size|reserved|\w+_(count|capacity))$/.test(name)) return [];
  if (type.kind === "pointer") {
    if (type.to.kind !== "struct" || !spell.isOptions(type.to.name)) return [];
    if (counterOf(struct, field)) return [];
    const mark = nullable.test(`${struct.name}.${name}`) ? "?" : "";
    return [...doc, `public ${spell.name(type.to.name)}${mark} ${pascalCase(name)};`, ""];
  }

  const read = (raw: string) => `(raw.size == 0 ? Defaults.Value.@${raw} : raw.@${raw})`;
  const plain = (shown: string, raw: string, more = "") => [
    ...doc,
    ...property(typeOf(struct, field, spell), shown, read(raw), `raw.@${raw} = value${more}`),
  ];
  if (type.kind === "array") {
    if (type.length > 2) return [];
    return [0, 1].flatMap((i) => plain(`${pascalCase(name).slice(0, -1)}${i}`, `${name}${i}`));
  }
  if (isBoolean(field)) {
    const set = `raw.@${name} = value ? 1 : 0`;
    return [...doc, ...property("bool", pascalCase(name), `${read(name)} != 0`, set)];
  }
  const more = turnsOn[`${struct.name}.${name}`];
  return plain(pascalCase(name), name, more ? `; ${more}` : "");
}

/**
 * C# 9 gives a struct no constructor without parameters. So one that is all zeros stands for the
 * defaults, and takes them when it is first changed.
 */
export function optionStruct(struct: Struct, spell: Speller): string[] {
  const raw = `Interop.${struct.name}`;
  const access = plumbing.includes(struct.name) ? "internal" : "public";
  return [
    ...structDoc(struct, spell),
    "/// <remarks>A new one holds the defaults.</remarks>",
    "[StructLayout(LayoutKind.Auto)]",
    ...block(`${access} unsafe partial struct ${spell.name(struct.name)}`, [
      `private ${raw} raw;`,
      "",
      ...struct.fields.flatMap((field) => optionField(struct, field, spell)),
      `internal ${spell.name(struct.name)}(in ${raw} filled) : this() => raw = filled;`,
      "",
      "internal readonly bool IsDefault => raw.size == 0;",
      "",
      `internal readonly ${raw} Raw => raw.size == 0 ? Defaults.Value : raw;`,
      "",
      ...block("private void Fill()", ["if (raw.size == 0) raw = Defaults.Value;"]),
      ...block("private static class Defaults", [
        `internal static readonly ${raw} Value = Read();`,
        "",
        ...block(`private static ${raw} Read()`, [
          `${raw} value;`,
          `Interop.Native.${struct.init}(&value, sizeof(${raw})).Check();`,
          "return value;",
        ]),
      ]),
    ]),
  ];
}
