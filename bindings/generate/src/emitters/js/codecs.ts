// Offsets, and functions that copy each struct to and from wasm memory. Each number is checked and
// stored in line, since a JavaScript engine allocates for a fraction that is passed to a function.
// They step `p` from field to field, so that fields of one type have the same text, for gzip.
import { badFieldOf } from "../../blame";
import { measure } from "../../layout";
import type { Api, Field, Struct, Type } from "../../model";
import { camelCase, pascalCase } from "../../names";
import { isOmitted } from "./omitted";
import {
  bitNamesOf,
  bitTypes,
  converted,
  defaultOf,
  hasInferredFields,
  inputName,
  isAllocator,
  isBoolean,
  isMask,
  isOptional,
  isPartOfKind,
  isReadable,
  isWritable,
  lengthOf,
  namesConstant,
  spellings,
  structNamed,
  typeName,
  unsupported,
  visibleFields,
} from "./rules";

const imports = `import { allocator, F32, F64, I32, reserve, U32, wasm } from "../core/memory.js";
import { checkKeys, checkObject, isFiniteNumber, refuseNumber, toBoolean, toEnum, toInt, toMask, toUint } from "../core/check.js";
import { getBits, toBits } from "../core/bits.js";
import { countOf, getHash, getText, pushGrid, pushNumbers, pushText, putEnums, putItems } from "../core/fields.js";
import { getArray, pushItems } from "../core/list.js";
import { getQuaternion, getVector, newVector, pointCount, pushPoints, putQuaternion, putVector } from "../core/vectors.js";
import { inferCollider, inferEmitterOptions, inferSteering } from "../core/inferred.js";
import { pushParts } from "../core/parts.js";
import { suspectOptions, suspectPart } from "../core/suspects.js";
import type * as T from "./types.js";`;

function offsetOf(struct: Struct, name: string): number {
  const field = struct.fields.find((candidate) => candidate.name === name);
  if (!field) throw new Error(`${struct.name} has no field ${name}`);
  return field.offset.wasm32;
}

const word = (offset: number): string => (offset === 0 ? "p >> 2" : `(p + ${offset}) >> 2`);

/** Each field, with the statement that moves `p` to it from the field before. */
function steps(fields: Field[]): [Field, string][] {
  return fields.map((field, index) => {
    const bytes = field.offset.wasm32 - (fields[index - 1]?.offset.wasm32 ?? 0);
    return [field, bytes === 0 ? "" : `p += ${bytes};`];
  });
}

/** A statement about a field, which the lean entry's bundle drops if it lacks that field. */
function guarded(struct: Struct, field: Field, statement: string): string {
  return isOmitted(struct, field) ? `if (FULL_BUILD) { ${statement} }` : statement;
}

function putFunction(name: string): string {
  return { arc_vec3: "putVector", arc_quat: "putQuaternion" }[name] ?? `put${pascalCase(name)}`;
}

function putScalar(struct: Struct, field: Field, scalar: string): string {
  const finite = `if (!isFiniteNumber(v)) refuseNumber(v, k);`;
  switch (scalar) {
    case "f32":
      return `${finite} F32[p >> 2] = v;`;
    case "f64":
      return `${finite} F64[p >> 3] = v;`;
    case "i32":
      return `I32[p >> 2] = toInt(v, k);`;
    case "u32": {
      const bits = bitNamesOf(struct, field);
      if (bits) return `U32[p >> 2] = toBits(v, ${bits.names}, k);`;
      const convert = isBoolean(struct, field) ? "toBoolean" : isMask(field) ? "toMask" : "toUint";
      return `U32[p >> 2] = ${convert}(v, k);`;
    }
    case "u64":
      return `if (!Number.isSafeInteger(v) || v < 0) refuseNumber(v, k, 0, 2 ** 53 - 1); U32[p >> 2] = v; U32[${word(4)}] = v / 2 ** 32;`;
    default:
      return unsupported(struct, field);
  }
}

// Pushing can grow the memory, so the address is taken before a view is named.
function putPointer(api: Api, struct: Struct, field: Field, to: Type): string {
  const store = (push: string) => `const q = ${push}; U32[p >> 2] = q;`;
  const sibling = (name: string) => `U32[${word(offsetOf(struct, name) - field.offset.wasm32)}]`;
  const length = lengthOf(struct, field);
  if (!length) {
    if (to.kind === "char") return store(`pushText(v, k)`);
    if (to.kind === "struct") return store(`push${pascalCase(to.name)}(v)`);
  } else if ("product" in length) {
    const count = length.product.map((name) => `${sibling(name)}!`).join(" * ");
    if (to.kind === "scalar") return store(`pushGrid(v, "${to.scalar}", ${count}, k)`);
  } else {
    const counter = sibling(length.counter);
    if (to.kind === "scalar") {
      return `${counter} = countOf(v, ${length.per}, k); ${store(`pushNumbers(v, "${to.scalar}", k)`)}`;
    }
    if (to.kind === "struct" && to.name === "arc_vec3") {
      return `${counter} = pointCount(v, k); ${store(`pushPoints(v, k)`)}`;
    }
    if (to.kind === "struct") {
      const each = `v, ${pascalCase(to.name)}At.BYTES, ${putFunction(to.name)}, k`;
      if (structNamed(api, to.name).init) {
        return store(
          `pushParts(${each}, p + ${offsetOf(struct, length.counter) - field.offset.wasm32})`,
        );
      }
      const items = `pushItems(${each})`;
      return `${counter} = countOf(v, 1, k); ${store(items)}`;
    }
  }
  return unsupported(struct, field);
}

/** Stores `v` at `p`. It was given under the key `k`. */
function putField(api: Api, struct: Struct, field: Field): string {
  const { type } = field;
  switch (type.kind) {
    case "scalar":
      return putScalar(struct, field, type.scalar);
    case "enum":
      return `I32[p >> 2] = toEnum(v, ${namesConstant(type.name)}, k);`;
    case "struct":
      return `${putFunction(type.name)}(p, v, k);`;
    case "pointer":
      return type.constant ? putPointer(api, struct, field, type.to) : unsupported(struct, field);
    case "array": {
      const { of, length } = type;
      if (of.kind === "enum") return `putEnums(p, v, ${length}, ${namesConstant(of.name)}, k);`;
      if (of.kind !== "struct") unsupported(struct, field);
      const { size } = measure(of, "wasm32", api.structs);
      return `putItems(p, v, ${length}, ${size}, ${putFunction(of.name)}, k);`;
    }
    default:
      return unsupported(struct, field);
  }
}

/** putX writes over zeros or defaults at an address. pushX writes to new scratch memory. */
function writer(api: Api, struct: Struct): string {
  const name = pascalCase(struct.name);
  const fields = visibleFields(struct);
  const size = struct.size.wasm32;
  const keys = `${camelCase(struct.name)}Keys`;
  const starts = struct.fields.flatMap((field) => {
    const value = isAllocator(field) ? "allocator" : defaultOf(struct, field);
    return value === undefined ? [] : [`U32[${word(field.offset.wasm32)}] = ${value};`];
  });
  const stores = steps(fields).map(([field, step]) => {
    // Without the `in`, a load that sees objects both with and without the field allocates.
    const wide = field.type.kind === "scalar" && /f32|f64|u64/.test(field.type.scalar);
    const store = `const v = o[k]; if (v !== undefined) { ${putField(api, struct, field)} }`;
    const keyed = `const k = keys[n++] as "${camelCase(field.name)}"; ${wide ? `if (k in o) { ${store} }` : store}`;
    return guarded(struct, field, `${step} { ${keyed} }`);
  });
  const names = fields.map((field) => camelCase(field.name));
  const kept = fields.filter((field) => !isOmitted(struct, field));
  if (kept.some((field, index) => field !== fields[index])) {
    throw new Error(`the fields that ${struct.name} lacks in the lean entry must be its last`);
  }
  const omitted = names.slice(kept.length);
  const allKeys = JSON.stringify(names);
  const ownKeys = JSON.stringify(names.slice(0, kept.length));
  const body = [
    `let p = start, n = 0; const keys = ${keys};`,
    `checkKeys(o, keys, label, others${omitted.length > 0 ? `, ${keys}Omitted` : ""});`,
    ...(struct.init
      ? [`wasm.${struct.init}(p, ${size});`, `suspectOptions(p, wasm.${badFieldOf(struct.name)});`]
      : []),
    ...(isPartOfKind(struct) ? ["suspectPart(label);"] : []),
    ...starts,
    ...stores,
    ...(hasInferredFields(struct) ? [`infer${name}(start, o);`] : []),
  ];
  const type = `T.${inputName(struct)}`;
  const label = camelCase(struct.name).replace(/.*Options$/, "options");
  return `const ${keys} = ${omitted.length > 0 ? `FULL_BUILD ? ${allKeys} : ${ownKeys}` : allKeys};
${omitted.length > 0 ? `const ${keys}Omitted = ${JSON.stringify(omitted)};` : ""}
export function put${name}(start: number, o: ${type}, label: string, others?: readonly string[]): void {
  ${body.join("\n  ")}
}
export function push${name}(o: ${type}, others?: readonly string[]): number {
  const p = reserve(${size});
  put${name}(p, o, "${label}", others);
  return p;
}`;
}

/** A field's value in a new object, and the statement that reads it. */
function getField(api: Api, struct: Struct, field: Field): [string, string] {
  const { type } = field;
  const member = `o.${camelCase(field.name)}`;
  const assign = (blank: string, value: string): [string, string] => [
    blank,
    `${member} = ${value};`,
  ];
  if (type.kind === "enum") {
    const [first] = api.enums.filter(({ name }) => name === type.name).flatMap(spellings);
    return assign(`"${first?.text}"`, `${namesConstant(type.name)}[I32[p >> 2]!]!`);
  }
  if (type.kind === "array" && type.of.kind === "enum") {
    const value = `${namesConstant(type.of.name)}[I32[(p >> 2) + i]!]!`;
    const fill = `for (let i = 0; i < ${type.length}; i++) ${member}[i] = ${value};`;
    return ["[]", `if (!Array.isArray(${member})) ${member} = []; ${fill}`];
  }
  if (type.kind === "array" && type.of.kind === "struct") {
    const name = pascalCase(type.of.name);
    return assign("[]", `getArray(p, ${type.length}, ${name}At.BYTES, get${name})`);
  }
  if (type.kind === "pointer" && type.to.kind === "struct") {
    const name = pascalCase(type.to.name);
    const length = lengthOf(struct, field);
    if (length && "counter" in length) {
      const count = `U32[${word(offsetOf(struct, length.counter) - field.offset.wasm32)}]!`;
      return assign("[]", `getArray(U32[p >> 2]!, ${count}, ${name}At.BYTES, get${name})`);
    }
    if (isOptional(struct, field)) {
      return assign("undefined", `U32[p >> 2] ? get${name}(U32[p >> 2]!, ${member}) : undefined`);
    }
    return assign(`new${name}()`, `get${name}(U32[p >> 2]!, ${member})`);
  }
  if (type.kind === "struct" && type.name === "arc_quat") {
    return assign("{ x: 0, y: 0, z: 0, w: 1 }", `getQuaternion(p, ${member})`);
  }
  if (type.kind === "struct") {
    const name = type.name === "arc_vec3" ? "Vector" : pascalCase(structNamed(api, type.name).name);
    return assign(`new${name}()`, `get${name}(p, ${member})`);
  }
  if (type.kind === "array" && type.of.kind === "char") return assign('""', `getText(p)`);
  if (type.kind !== "scalar") unsupported(struct, field);
  if (isBoolean(struct, field)) return assign("false", `U32[p >> 2] !== 0`);
  const bits = bitNamesOf(struct, field);
  if (bits) return assign("[]", `getBits(U32[p >> 2]!, ${bits.names})`);
  if (field.name === "hash") return assign('""', `getHash(p)`);
  const loads: Record<string, string> = {
    f32: `F32[p >> 2]!`,
    f64: `F64[p >> 3]!`,
    i32: `I32[p >> 2]!`,
    u32: `U32[p >> 2]!`,
    u64: `U32[p >> 2]! + U32[${word(4)}]! * 2 ** 32`,
  };
  return assign("0", loads[type.scalar] ?? unsupported(struct, field));
}

function reader(api: Api, struct: Struct): string {
  const name = pascalCase(struct.name);
  const type = `T.${typeName(struct.name)}`;
  const fields = steps(visibleFields(struct)).map(([field, step]) => {
    const [blank, read] = getField(api, struct, field);
    return {
      blank: isOptional(struct, field) ? [] : [`${camelCase(field.name)}: ${blank}`],
      read: guarded(struct, field, `${step} ${read}`),
    };
  });
  return `export function new${name}(): ${type} {
  return { ${fields.flatMap(({ blank }) => blank).join(", ")} };
}
export function get${name}(p: number, o: ${type} = new${name}()): ${type} {
  checkObject(o, "out");
  ${fields.map(({ read }) => read).join("\n  ")}
  return o;
}`;
}

export function codecs(api: Api): string {
  const enums = api.enums.map((declared) => {
    const values = declared.values.map(
      ({ name, value }) => `${name.slice("ARC_".length)} = ${value}`,
    );
    const numbers = `export const enum ${pascalCase(declared.name)}Code { ${values.join(", ")} }`;
    if (declared.flags) return numbers;
    const names: string[] = [];
    for (const { text, value } of spellings(declared)) names[value] = `"${text}"`;
    const type = `readonly (T.${typeName(declared.name)} | undefined)[]`;
    return `${numbers}\nexport const ${namesConstant(declared.name)}: ${type} = [${names.join(",")}];`;
  });
  const bitNames = bitTypes(api).map(({ type, bits }) => {
    const names = JSON.stringify(bits.map(({ text }) => text));
    return `const ${namesConstant(type)}: readonly T.${type}[] = ${names};`;
  });
  const offsets = api.structs.map(({ name, size, fields }) => {
    const members = fields.map((field) => `${camelCase(field.name)} = ${field.offset.wasm32}`);
    return `export const enum ${pascalCase(name)}At { ${members.join(", ")}, BYTES = ${size.wasm32} }`;
  });
  const functions = converted(api).flatMap((struct) => [
    isWritable(struct) ? writer(api, struct) : "",
    isReadable(struct) ? reader(api, struct) : "",
  ]);
  return [imports, ...enums, ...bitNames, ...offsets, ...functions].filter(Boolean).join("\n\n");
}
