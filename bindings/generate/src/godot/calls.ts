// Turns a public function into a method: its signature, and the C that converts and calls.
import { numberParameters } from "../blame";
import type { Api, CFunction, Parameter, Type } from "../model";
import { statusSlot } from "./by_hand";
import { type Class, cellOf, className, cType, type Method, type Slot, singleSlot } from "./plan";
import { descriptions, isQueryMask, nodeNaming, type Rule, rules } from "./rules";

interface Draft {
  api: Api;
  rule: Rule;
  owner: Class;
  hasSelf: boolean;
  parameters: Slot[];
  /** C statements before the call, and its arguments. */
  before: string[];
  passed: string[];
  results: { name: string; type: Type }[];
  array?: { name: string; type: Type; length: string };
}

const isLength = (name: string): boolean => /(^|_)(count|capacity|size)$/.test(name);

function arraySlot(name: string, element: Type): Slot {
  const cell = cellOf(element);
  if (cell) return { name, type: cell.packed };
  return { name, type: "Object", className: `${className(cType(element))}List` };
}

/** Adds an argument, and gives its index. */
function take(draft: Draft, slot: Slot): number {
  const fallback = draft.rule.optional?.[slot.name];
  return draft.parameters.push(fallback === undefined ? slot : { ...slot, fallback }) - 1;
}

function takeValue(draft: Draft, name: string, type: Type): void {
  const names = nodeNaming(name, type);
  const slot = { ...singleSlot(name, type), isQueryMask: isQueryMask(name) };
  const index = take(draft, { ...slot, ...(names ? { names } : {}) });
  draft.before.push(
    `${cType(type)} ${name};`,
    `gd_take(call, ${index}, ${cellOf(type)?.name}, &${name});`,
  );
}

function takeObject(draft: Draft, slot: Slot, element: Type, length: string): void {
  const isSelf = !draft.hasSelf && slot.className === draft.owner.name;
  const index = isSelf ? "GD_SELF" : take(draft, slot);
  draft.hasSelf ||= isSelf;
  draft.before.push(`${cType(element)} *${slot.name} = gd_take_data(call, ${index}, ${length});`);
}

function addArray(draft: Draft, name: string, element: Type, constant: boolean, length: string) {
  const slot = arraySlot(name, element);
  if (!constant && !draft.rule.given?.includes(name) && slot.className !== draft.owner.name) {
    draft.array = { name, type: element, length };
  } else if (slot.className) {
    takeObject(draft, slot, element, `&${length}`);
  } else {
    const [type, taker] = constant ? ["const ", "packed"] : ["", "writable"];
    draft.before.push(
      `${type}${cType(element)} *${name} = gd_take_${taker}(call, ${take(draft, slot)}, &${length});`,
    );
  }
}

function declareResult(draft: Draft, fn: CFunction, name: string, type: string): void {
  const struct = draft.api.structs.find((it) => it.name === type);
  if (struct?.fields.some((field) => field.type.kind === "pointer"))
    throw new Error(`${fn.name} returns pointers, so it needs a method in godot/by_hand.ts`);
  draft.before.push(`${type} ${name} = {0};`);
  if (struct?.init) draft.before.push(`${struct.init}(&${name}, sizeof ${name});`);
}

function addParameter(draft: Draft, fn: CFunction, { name, type }: Parameter): void {
  const { arrays = {}, given = [], optional = {} } = draft.rule;
  if (type.kind !== "pointer") {
    const counts = Object.values(arrays).includes(name);
    if (!counts && isLength(name))
      throw new Error(`${fn.name} needs an entry in godot/rules.ts to say what ${name} counts`);
    if (!counts || name in optional) takeValue(draft, name, type);
    else draft.before.unshift(`uint32_t ${name} = GD_ANY_LENGTH;`);
    draft.passed.push(name);
    return;
  }
  const length = arrays[name];
  const isSelf = fn.parameters[0]?.name === name && !fn.name.endsWith("_init");
  const supplied = type.constant || given.includes(name);
  if (length) {
    addArray(draft, name, type.to, type.constant, length);
    draft.passed.push(name);
  } else if (!cellOf(type.to) && (supplied || isSelf)) {
    takeObject(draft, singleSlot(name, type.to), type.to, "NULL");
    draft.passed.push(name);
  } else {
    if (supplied) takeValue(draft, name, type.to);
    else declareResult(draft, fn, name, cType(type.to));
    if (!type.constant) draft.results.push({ name, type: type.to });
    draft.passed.push(`&${name}`);
  }
}

/** The call of a function that writes an array. One with a capacity is tried again with more. */
function arrayCall({ results, rule }: Draft, array: NonNullable<Draft["array"]>, call: string) {
  const { name, type, length } = array;
  const written = results[0]?.name ?? length;
  const room = `${name} = gd_scratch(call, ${length}, sizeof *${name});`;
  const attempt = [room, "if (call->status != ARC_OK) return;", `call->status = ${call};`];
  const lines = [`${cType(type)} *${name};`];
  if (length === "capacity") {
    if (!rule.optional?.capacity) lines.push("capacity = GD_FIRST_CAPACITY;");
    lines.push("do {", ...attempt, `} while (gd_needs_room(call, &capacity, ${written}));`);
  } else {
    lines.push(...attempt);
  }
  return [...lines, `gd_give_array(call, ${name}, ${written});`];
}

function finish(draft: Draft, { name, returns }: CFunction): [Slot, string[]] {
  const passed = draft.passed.join(", ");
  const call = draft.rule.isWrapped
    ? `${name.replace(/^arc/, "gd")}(call, ${passed})`
    : `${name}(${passed})`;
  if (draft.array) return [arraySlot("", draft.array.type), arrayCall(draft, draft.array, call)];
  const ready = "if (call->status != ARC_OK) return;";
  if (returns.kind === "pointer" && returns.to.kind === "char")
    return [{ name: "", type: "String" }, [ready, `gd_give_text(call, ${call});`]];
  if (draft.rule.isBoolean)
    return [
      { name: "", type: "bool" },
      [ready, `*(GDExtensionBool *)call->result = ${call} != 0;`],
    ];
  if (returns.kind !== "enum" || returns.name !== "arc_status") {
    const give = `gd_give(call, ${cellOf(returns)?.name}, &(${cType(returns)}){${call}});`;
    return [singleSlot("", returns), [ready, give]];
  }
  const lines = [ready, `call->status = ${call};`];
  const [only, ...more] = draft.results;
  if (!only) return [statusSlot, lines];
  if (more.length > 0) {
    const entries = draft.results.map(
      (it) => `gd_give_entry(call, "${it.name}", ${cellOf(it.type)?.name}, &${it.name});`,
    );
    return [{ name: "", type: "Dictionary" }, [...lines, ...entries]];
  }
  const cell = cellOf(only.type);
  const give = cell
    ? `gd_give(call, ${cell.name}, &${only.name});`
    : `gd_give_struct(call, &${only.name});`;
  return [singleSlot("", only.type), [...lines, give]];
}

export function methodFor(api: Api, fn: CFunction, owner: Class, name: string): Method {
  const rule = rules[fn.name] ?? {};
  const draft: Draft = {
    api,
    rule,
    owner,
    hasSelf: false,
    parameters: [],
    before: [],
    passed: [],
    results: [],
  };
  for (const parameter of fn.parameters) addParameter(draft, fn, parameter);
  if (rule.refuses) {
    const [condition, cause] = rule.refuses;
    draft.before.push(`if (${condition}) gd_fail(call, GD_SELF, ARC_UNKNOWN_OPTION, "${cause}");`);
  }
  const [result, after] = finish(draft, fn);
  const doc = descriptions[fn.name] ?? fn.doc;
  const keys = draft.results.map((it) => `\`${it.name}\``).join(" and ");
  return {
    name,
    doc: result.type === "Dictionary" ? `${doc}\n\nThe result's keys are ${keys}.` : doc,
    parameters: draft.parameters,
    result,
    run: `call_${fn.name}`,
    body: [...draft.before, ...after],
    isStatic: !draft.hasSelf,
    covers: fn.name,
    numbers: numberParameters(fn)
      .map((it) => it.name)
      .join(" or "),
    ...(rule.quiet ? { quiet: rule.quiet } : {}),
  };
}
