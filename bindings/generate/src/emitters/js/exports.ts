// The functions of the wasm module. JavaScript can pass a 64-bit integer only as a BigInt, which is
// garbage, so a function that takes one is exported through a shim that takes a double.
import type { Api, CFunction, Type } from "../../model";

const isWide = (type: Type): boolean => type.kind === "scalar" && /^[iu]64$/.test(type.scalar);
const needsShim = ({ parameters }: CFunction): boolean =>
  parameters.some(({ type }) => isWide(type));
const exportedName = (declared: CFunction): string =>
  declared.name + (needsShim(declared) ? "_js" : "");

function spell(type: Type): string {
  switch (type.kind) {
    case "pointer":
      return "void *";
    case "enum":
      return `${type.name} `;
    case "void":
      return "void ";
    case "scalar":
      if (type.scalar === "f32") return "float ";
      if (type.scalar === "f64" || isWide(type)) return "double ";
      return `${type.scalar[0] === "u" ? "u" : ""}int${type.scalar.slice(1)}_t `;
    default:
      throw new Error(`a shim cannot pass a ${type.kind}`);
  }
}

export function idShims(api: Api): string {
  const shims = api.functions.filter(needsShim).map(({ name, returns, parameters }) => {
    const declared = parameters.map((each) => spell(each.type) + each.name).join(", ");
    const passed = parameters.map((each) => (isWide(each.type) ? "(uint64_t)" : "") + each.name);
    return `ARC_API ${spell(returns)}${name}_js(${declared}) {
    ${returns.kind === "void" ? "" : "return "}${name}(${passed.join(", ")});
}\n`;
  });
  return ['#include "arcshot/arcshot.h"\n', ...shims].join("\n");
}

export function exportTypes(api: Api): string {
  const members = api.functions.map((declared) => {
    const { returns, parameters } = declared;
    const list = parameters.map((each) => `${each.name}: number`).join(", ");
    const result = returns.kind === "void" ? "void" : isWide(returns) ? "bigint" : "number";
    return `  ${exportedName(declared)}(${list}): ${result};\n`;
  });
  return `export interface Exports {\n${members.join("")}}\n`;
}

/** The linker's arguments that export those functions and no others. */
export const exportArguments = (functions: CFunction[]): string =>
  functions.map((declared) => `--export=${exportedName(declared)}\n`).join("");
