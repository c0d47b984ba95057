// The planned classes as C, in the types of bindings/godot/src/tables.h.
import { badFieldOf } from "../blame";
import { defaultsOf } from "../defaults";
import type { Api } from "../model";
import { integerConstants, writeHelp } from "./help";
import { baseOf, type Class, type Method, type Property, type Slot } from "./plan";
import { isQueryMask } from "./rules";

const quoted = (text: string): string => JSON.stringify(text);

function variantType(type: string): string {
  if (type === "Node") return variantType("Object");
  const name = type === "void" ? "NIL" : type.replace(/([a-z\d])([A-Z])/g, "$1_$2").toUpperCase();
  return `GDEXTENSION_VARIANT_TYPE_${name}`;
}

/** Gives each different slot one definition. */
class Slots {
  readonly names = new Map<string, string>();

  address(slot: Slot): string {
    const { name, type, className, enumName, hint, fallback, isStatus, names } = slot;
    const parts = [`.name = ${quoted(name)}`, `.type = ${variantType(type)}`];
    if (className) parts.push(`.of = &gd_class_${className}`);
    if (enumName) parts.push(`.enumeration = "Arc.${enumName}"`);
    if (hint) parts.push(`.hint = GD_HINT_${hint[0]}`, `.hint_text = ${quoted(hint[1])}`);
    if (fallback !== undefined) parts.push(".optional = true", `.fallback = ${fallback}`);
    if (names) parts.push(`.names = GD_NAMES_${names}`);
    if (slot.isQueryMask) parts.push(".is_query_mask = true");
    if (isStatus) parts.push(".is_status = true");
    const text = parts.join(", ");
    if (!this.names.has(text)) this.names.set(text, `slot_${this.names.size}`);
    return `&${this.names.get(text)}`;
  }
}

function methodEntry(owner: Class, method: Method, slots: Slots, more = ""): string {
  const { name, run, result, parameters, isStatic, quiet } = method;
  const parts = [`.owner = &gd_class_${owner.name}`, `.name = "${name}"`, `.run = ${run}`];
  parts.push(`.result = ${slots.address(result)}`);
  if (parameters.length > 0) {
    const addresses = parameters.map((slot) => slots.address(slot)).join(", ");
    parts.push(`.parameters = (const gd_slot *const[]){${addresses}}`);
    parts.push(`.parameter_count = ${parameters.length}`);
  }
  if (isStatic) parts.push(".is_static = true");
  if (quiet) parts.push(`.quiet = ${quiet}`);
  if (method.numbers) parts.push(`.numbers = ${quoted(method.numbers)}`);
  if (method.covers) parts.push(".sets_status = true");
  return `{${parts.join(", ")}${more}}`;
}

function accessors(owner: Class, { slot, field, writable, view, effect }: Property, slots: Slots) {
  const nothing = { name: "", type: "void" };
  const after = effect ? `, .after_set = after_${owner.name}_${slot.name}` : "";
  const details = `${field}, .writable = ${writable}, .view = ${view}${after}`;
  const accessor = (verb: string, parameters: Slot[], result: Slot) => {
    const method = { name: `${verb}_${slot.name}`, run: `gd_${verb}_field`, doc: "" };
    const more = `, .field = &(const gd_field){${details}}`;
    return methodEntry(owner, { ...method, parameters, result }, slots, more);
  };
  return [...(writable ? [accessor("set", [slot], nothing)] : []), accessor("get", [], slot)];
}

function classTable(it: Class, number: number, help: string, slots: Slots): string[] {
  const { name, sort, cName, struct, methods, properties } = it;
  const lines = methods.flatMap(({ run, body }) =>
    body ? [`static void ${run}(gd_call *call) {`, ...body.map((line) => `    ${line}`), "}"] : [],
  );
  const parts = [`.name = "${name}"`, `.base = "${baseOf(it)}"`, `.sort = GD_${sort}`];
  parts.push(`.number = ${number}`);
  if (struct) parts.push(`.size = sizeof(${cName})`);
  for (const id of ["ignore", "target"])
    if (properties.some(({ slot }) => slot.name === `${id}_node`))
      parts.push(`.${id}_offset = offsetof(${cName}, ${id})`);
  const masks = properties
    .filter(({ slot }) => isQueryMask(slot.name, cName))
    .map(({ slot }) => `offsetof(${cName}, ${slot.name})`);
  if (masks.length > 0) parts.push(`.mask_offsets = {${masks.join(", ")}}`);
  if (struct?.init) {
    lines.push(`static void fill_${name}(void *data) { ${struct.init}(data, sizeof(${cName})); }`);
    lines.push(
      `static const char *blame_${name}(const void *data) { return ${badFieldOf(cName)}(data); }`,
    );
    parts.push(`.fill = fill_${name}`, `.bad_field = blame_${name}`);
  }
  const defaults = Object.entries(struct ? defaultsOf(struct) : {});
  if (defaults.length > 0) {
    const stores = defaults.map(([member, value]) => `it->${member} = ${value};`).join(" ");
    lines.push(`static void fill_${name}(void *data) { ${cName} *it = data; ${stores} }`);
    parts.push(`.fill = fill_${name}`);
  }
  for (const { slot, effect } of properties.filter((property) => property.effect))
    lines.push(
      `static void after_${name}_${slot.name}(void *data) { ${cName} *it = data; ${effect} }`,
    );
  if (sort === "HANDLE") {
    lines.push(`static void destroy_${name}(void *data) { ${cName}_destroy(data); }`);
    parts.push(`.destroy = destroy_${name}`);
  }
  const entries = [
    ...methods.map((method) => methodEntry(it, method, slots)),
    ...properties.flatMap((property) => accessors(it, property, slots)),
  ];
  parts.push(`.methods = methods_${name}`, `.method_count = ${entries.length}`);
  return [
    ...lines,
    `static const gd_method methods_${name}[] = {\n    ${entries.join(",\n    ")}\n};`,
    `const gd_class gd_class_${name} = {${parts.join(", ")},\n    .help = ${quoted(help)}};\n`,
  ];
}

export function writeTables(api: Api, classes: Class[]): string {
  const slots = new Slots();
  const tables = classes.flatMap((it, i) => classTable(it, i, writeHelp(api, classes, it), slots));
  const constants = integerConstants(api).map(
    ({ name, group }) => `    {"${group}", "${name}", (int64_t)ARC_${name}},`,
  );
  return [
    "// Generated from the public headers by bindings/generate. Do not edit.",
    '#include "call.h"\n#include "methods.h"\n',
    ...classes.map(({ name }) => `extern const gd_class gd_class_${name};`),
    ...[...slots.names].map(([text, name]) => `static const gd_slot ${name} = {${text}};`),
    ...tables,
    "const gd_class *const gd_classes[] = {",
    ...classes.map(({ name }) => `    &gd_class_${name},`),
    `};\nconst uint32_t gd_class_count = ${classes.length};\n`,
    "const gd_constant gd_constants[] = {",
    ...constants,
    `};\nconst uint32_t gd_constant_count = ${constants.length};\n`,
  ].join("\n");
}
