// The imported functions, and the check that C# lays out each struct as C does.
import { badFieldOf, numberParameters, optionsParameters } from "../../blame";
import type { Api, ByTarget, CFunction, Parameter } from "../../model";
import { camelCase, counterOf, pascalCase } from "../../names";
import type { Speller } from "./speller";
import { addressOf } from "./structs";
import { block, summary } from "./text";

/** A safe handle makes a call on a disposed object throw. Only its release takes a bare pointer. */
function parameter(owner: CFunction, { name, type }: Parameter, spell: Speller): string {
  const isHandle =
    type.kind === "pointer" && type.to.kind === "opaque" && !owner.name.endsWith("_destroy");
  const opaque = isHandle && type.to.kind === "opaque" ? type.to.name : "";
  return `${opaque ? `${pascalCase(opaque)}Handle` : spell.type(type)} @${camelCase(name)}`;
}

/** Statements that blame the option structs that one points to, and name the way there. */
function blameLinked(api: Api, name: string, pointer: string, way = ""): string[] {
  const struct = api.structs.find((it) => it.name === name);
  const statements = struct?.fields.flatMap((field) => {
    const { type } = field;
    const linked = type.kind === "pointer" && type.to.kind === "struct" ? type.to.name : "";
    if (!api.structs.some((it) => it.name === linked && it.init)) return [];
    const [member, within] = [`${pointer}->@${field.name}`, `${way}${pascalCase(field.name)}.`];
    const find = (at: string) => `Guard.BlameField(${badFieldOf(linked)}(${at}), "${within}");`;
    const count = counterOf(struct, field);
    return count
      ? `for (int i = 0; ${member} != null && i < ${pointer}->@${count}; i++) ${find(`${member} + i`)}`
      : [...blameLinked(api, linked, member, within), find(member)];
  });
  return statements?.length ? block(`if (${pointer} != null)`, statements) : [];
}

/** Statements that tell Guard which of a refused call's values to name. */
function blame(api: Api, item: CFunction): string[] {
  const fields = optionsParameters(api, item).flatMap(({ name, struct, count }) => {
    const find = (address: string) => `Guard.BlameField(${badFieldOf(struct)}(${address}));`;
    return count
      ? `for (int i = 0; @${camelCase(name)} != null && i < @${camelCase(count)}; i++) ${find(`@${camelCase(name)} + i`)}`
      : [...blameLinked(api, struct, `@${camelCase(name)}`), find(`@${camelCase(name)}`)];
  });
  const numbers = numberParameters(item).map(({ name }) => camelCase(name));
  return numbers.length > 0
    ? [...fields, `Guard.BlameNumbers(status, "${numbers.join(" or ")}");`]
    : fields;
}

export function functions(api: Api, spell: Speller): string[] {
  return api.functions.flatMap((item) => {
    const returns = spell.type(item.returns);
    const parameters = item.parameters.map((each) => parameter(item, each, spell)).join(", ");
    const imported = `[DllImport(LibraryName, EntryPoint = "${item.name}", CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]`;
    const doc = summary(item.doc || `See ${item.header}.`);
    const blames = returns === "Status" ? blame(api, item) : [];
    if (blames.length === 0)
      return [...doc, imported, `public static extern ${returns} ${item.name}(${parameters});`, ""];
    const passed = item.parameters.map(({ name }) => `@${camelCase(name)}`).join(", ");
    return [
      ...doc,
      ...block(`public static Status ${item.name}(${parameters})`, [
        `Status status = imported_${item.name}(${passed});`,
        ...block("if (Guard.OpenBlame(status))", blames),
        "return status;",
      ]),
      imported,
      `private static extern Status imported_${item.name}(${parameters});`,
      "",
    ];
  });
}

export function layouts(api: Api, spell: Speller): string[] {
  const expect = (what: string, found: string, { wasm32, bits64 }: ByTarget) =>
    `Expect("${what}", ${found}, ${wasm32}, ${bits64});`;
  const checks = api.structs.flatMap((struct) => {
    const type = spell.type({ kind: "struct", name: struct.name });
    const size = expect(`The size of ${struct.name}`, `sizeof(${type})`, struct.size);
    if (!spell.isRaw(struct.name) && !spell.isShared(struct.name)) return [size];
    const offsets = struct.fields.map((field) =>
      expect(
        `The offset of ${struct.name}.${field.name}`,
        `(byte*)(${addressOf(struct, field, spell)}) - (byte*)&value`,
        field.offset,
      ),
    );
    return block(size, [`${type} value = default;`, ...offsets]);
  });
  return block(
    "internal static unsafe partial class Layouts",
    block("internal static void Check()", checks),
  );
}
