// Every public struct and function, as the macro calls that tests/hostile/api_tables.c expands.
import type { CFunction, Emitter, Struct, Type } from "../model";

/** The tests cannot make up its callbacks, so they treat it as opaque. */
const allocator = "arc_allocator";

function scalarName(scalar: string): string {
  if (scalar.startsWith("f")) return scalar === "f32" ? "float" : "double";
  return `${scalar.startsWith("u") ? "uint" : "int"}${scalar.slice(1)}_t`;
}

/** The type as it is written, and the name of the table that describes it. */
function names(type: Type): [declared: string, table: string] {
  switch (type.kind) {
    case "pointer":
      return names(type.to);
    case "array":
      return names(type.of);
    case "scalar":
      return [type.alias ?? scalarName(type.scalar), scalarName(type.scalar)];
    case "enum":
      return [type.name, "int32_t"];
    case "struct":
      return [type.name, type.name === allocator ? "opaque" : type.name];
    case "opaque":
      return [type.name, "opaque"];
    case "void":
    case "char":
      return [type.kind, "opaque"];
    default:
      throw new Error(`the hostile tests cannot make a ${type.kind}`);
  }
}

function variable(name: string, type: Type): string {
  let stars = 0;
  let constant = false;
  for (let rest = type; rest.kind === "pointer"; rest = rest.to) {
    stars++;
    constant = rest.constant;
  }
  return [name, ...names(type), stars, constant].join(", ");
}

const entry = (head: string, lines: string[]): string => `${[head, ...lines].join("\n    ")})\n`;

const struct = ({ name, fields }: Struct): string =>
  entry(
    `STRUCT(${name},`,
    fields.map((field) => `FIELD(${name}, ${variable(field.name, field.type)})`),
  );

function call({ name, returns, parameters }: CFunction): string {
  const hasStatus = returns.kind === "enum" && returns.name === "arc_status";
  const passed = parameters.map(({ type }, i) =>
    type.kind === "pointer" ? `POINTER(${i})` : `VALUE(${i}, ${names(type)[0]})`,
  );
  return entry(
    `FUNCTION(${name}, ${hasStatus ? "STATUS" : "NO_STATUS"}, (${passed.join(", ")}),`,
    parameters.map((parameter) => `PARAMETER(${variable(parameter.name, parameter.type)})`),
  );
}

export const emit: Emitter = (api) => ({
  "api_list.inc": [
    "// Written from the public headers by `make docs`. Do not edit.\n",
    ...api.structs.filter(({ name }) => name !== allocator).map(struct),
    ...api.functions.map(call),
  ].join(""),
});
