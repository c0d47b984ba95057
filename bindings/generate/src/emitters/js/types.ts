// The public types and constants, with the headers' comments in JavaScript's spelling.
import type { Api, Field, Struct, Type } from "../../model";
import { camelCase } from "../../names";
import { isOmitted } from "./omitted";
import {
  bitNamesOf,
  bitTypes,
  converted,
  inputName,
  isBoolean,
  isOptional,
  isReadable,
  isWritable,
  lengthOf,
  spellings,
  structNamed,
  typeName,
  unsupported,
  visibleFields,
} from "./rules";

function comment(api: Api, doc: string, indent = ""): string {
  const respell = (name: string): string => {
    for (const declared of api.enums) {
      const value = declared.values.find((candidate) => candidate.name === name)?.value;
      const spelt = spellings(declared).find((candidate) => candidate.value === value);
      if (spelt) return `"${spelt.text}"`;
    }
    return name.slice("ARC_".length);
  };
  const text = doc
    .replace(/\bARC_\w+/g, respell)
    .replace(/`([a-z_]+)`/g, (_, name: string) => `\`${camelCase(name)}\``)
    .replace(/default null:/g, "default:")
    .replaceAll("*/", "* /")
    .replaceAll("\n", `\n${indent} * `);
  return text ? `${indent}/** ${text} */\n` : "";
}

function inputType(api: Api, struct: Struct, field: Field, type: Type): string {
  const inner = (part: Type) => inputType(api, struct, field, part);
  switch (type.kind) {
    case "scalar": {
      const bits = bitNamesOf(struct, field);
      if (bits) return `${bits.type} | readonly ${bits.type}[]`;
      return isBoolean(struct, field) ? "boolean" : "number";
    }
    case "char":
      return "string";
    case "enum":
      return typeName(type.name);
    case "struct":
      if (type.name === "arc_vec3") return "VectorLike";
      return type.name === "arc_quat" ? "Quaternion" : inputName(structNamed(api, type.name));
    case "array": {
      const item = inner(type.of);
      return type.of.kind === "enum"
        ? `${item} | { readonly [index: number]: ${item} }`
        : `readonly ${item}[]`;
    }
    case "pointer":
      if (!lengthOf(struct, field)) return inner(type.to);
      if (type.to.kind === "scalar") return "ArrayLike<number>";
      return inner(type.to) === "VectorLike" ? "Points" : `readonly ${inner(type.to)}[]`;
    default:
      return unsupported(struct, field);
  }
}

function outputType(struct: Struct, field: Field): string {
  const { type } = field;
  const bits = bitNamesOf(struct, field);
  if (bits) return `${bits.type}[]`;
  if (type.kind === "scalar") {
    return isBoolean(struct, field) ? "boolean" : field.name === "hash" ? "string" : "number";
  }
  if (type.kind === "array" && type.of.kind === "char") return "string";
  if (type.kind === "array" && "name" in type.of) return `${typeName(type.of.name)}[]`;
  if (type.kind === "pointer" && type.to.kind === "struct") {
    return typeName(type.to.name) + (lengthOf(struct, field) ? "[]" : "");
  }
  if (type.kind !== "struct" && type.kind !== "enum") unsupported(struct, field);
  if (type.name === "arc_quat") return "Quaternion";
  return type.name === "arc_vec3" ? "Vector" : typeName(type.name);
}

function interfaces(api: Api, struct: Struct): string[] {
  const declare = (name: string, member: (field: Field) => string): string => {
    const members = visibleFields(struct).map((field) => {
      const doc = isBoolean(struct, field)
        ? field.doc.replace(/\b1\b/g, "true").replace(/\b0\b/g, "false")
        : bitNamesOf(struct, field)
          ? field.doc
              .replace(/^(any \w+|1 for x, 2 for y, 4 for z)/, "one name or several")
              .replace(/^bit n .* arc_event_type n/, "the types of event that it does not raise")
              .replace(/^the \w+_flag of/, "the name of")
          : field.doc;
      const note = isOmitted(struct, field) ? 'Not in "arcshot/lean".' : "";
      return `${comment(api, [doc, note].filter(Boolean).join("\n"), "  ")}  ${camelCase(field.name)}${member(field)};\n`;
    });
    return `${comment(api, struct.doc)}export interface ${name} {\n${members.join("")}}`;
  };
  const input = (field: Field) => `?: ${inputType(api, struct, field, field.type)}`;
  const output = (field: Field) =>
    `${isOptional(struct, field) ? "?" : ""}: ${outputType(struct, field)}`;
  return [
    isWritable(struct) ? declare(inputName(struct), input) : "",
    isReadable(struct) ? declare(typeName(struct.name), output) : "",
  ];
}

export function constants(api: Api, declared: Api["constants"]): string {
  return declared
    .map(
      ({ name, doc, value }) =>
        `${comment(api, doc)}export const ${name.slice("ARC_".length)} = ${value};\n`,
    )
    .join("\n");
}

export function types(api: Api, declared: Api["constants"]): string {
  const union = (name: string, about: string, values: { text: string; doc: string }[]): string => {
    const docs = values.filter(({ doc }) => doc).map(({ text, doc }) => `- "${text}": ${doc}`);
    const names = values.map(({ text }) => `"${text}"`).join(" | ");
    return `${comment(api, [about, ...docs].join("\n").trim())}export type ${name} = ${names};`;
  };
  const enums = api.enums
    .filter(({ flags }) => !flags)
    .map((each) => union(typeName(each.name), each.doc, spellings(each)));
  return [
    'import type { Points, Quaternion, Vector, VectorLike } from "../core/vectors.js";',
    constants(api, declared),
    ...enums,
    ...bitTypes(api).map(({ type, bits }) => union(type, "", bits)),
    ...converted(api).flatMap((struct) => interfaces(api, struct)),
  ]
    .filter(Boolean)
    .join("\n\n");
}
