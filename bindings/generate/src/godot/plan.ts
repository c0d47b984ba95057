// What GDScript sees, and how C types look there. It mirrors bindings/godot/src/tables.h.
import type { Struct, Type } from "../model";
import { pascalCase } from "../names";
import { classNames } from "./rules";

/** An argument, a result or a property. */
export interface Slot {
  name: string;
  /** A built-in type's name, "void", "Node", or "Object" with `className`. */
  type: string;
  className?: string;
  enumName?: string;
  hint?: [kind: "ENUM" | "FLAGS" | "RANGE" | "LAYERS" | "RESOURCE" | "ARRAY", text: string];
  /** What an id stands for if it is a node's instance id. */
  names?: "SHOOTER" | "TARGET";
  isQueryMask?: boolean;
  /** True for a result that is the status of the call. */
  isStatus?: boolean;
  /** Makes an argument optional. Any type but int and float can only default to its zero. */
  fallback?: number;
}

export interface Method {
  /** The arguments that an error names if a number is outside its range. */
  numbers?: string;
  name: string;
  doc: string;
  parameters: Slot[];
  result: Slot;
  /** The C function that runs it, which is written by hand unless there is a `body`. */
  run: string;
  body?: string[];
  isStatic?: boolean;
  /** The public function to which this is the way in. */
  covers?: string;
  /** A status that answers a fair question, and so is no engine error. */
  quiet?: string;
}

export interface Property {
  /** A statement in C that follows setting it, where `it` is the struct. */
  effect: string | undefined;
  slot: Slot;
  doc: string;
  /** The designated initialisers of its gd_field. */
  field: string;
  writable: boolean;
  /** A view or a copy, which is neither saved nor shown in the inspector. */
  view: boolean;
}

export interface Class {
  name: string;
  sort: "STATIC" | "OPTIONS" | "DATA" | "STATE" | "LIST" | "HANDLE";
  doc: string;
  cName: string;
  struct?: Struct;
  properties: Property[];
  methods: Method[];
}

/** A C type that GDScript holds by value: alone, in a C array, and in a column of a list. */
export interface Cell {
  name: string;
  single: string;
  packed: string;
  column: string;
}

const cell = (name: string, single: string, element: string, column = element): Cell => ({
  name: `GD_${name}`,
  single,
  packed: `Packed${element}Array`,
  column: `Packed${column}Array`,
});

export const flatCell = cell("VEC2", "Vector2", "Vector2");

/** A key is a class of its own, but an option struct holds its keys as four floats each. */
export const keyCell = cell("QUAT", "Vector4", "Vector4");

const cells: Record<string, Cell> = {
  u8: cell("U8", "int", "Byte"),
  i32: cell("I32", "int", "Int32"),
  u32: cell("U32", "int", "Int32", "Int64"),
  i64: cell("I64", "int", "Int64"),
  u64: cell("I64", "int", "Int64"),
  f32: cell("F32", "float", "Float32"),
  f64: cell("F64", "float", "Float64"),
  arc_drag_point: flatCell,
  arc_vec3: cell("VEC3", "Vector3", "Vector3"),
  arc_quat: cell("QUAT", "Quaternion", "Vector4"),
  arc_spring_value: cell("SPRING_VALUE", "Vector4", "Vector4"),
};

export function cellOf(type: Type): Cell | undefined {
  if (type.kind === "void") return cells.u8;
  if (type.kind === "enum") return cells.i32;
  if (type.kind === "scalar") return cells[type.scalar];
  return type.kind === "struct" ? cells[type.name] : undefined;
}

export function className(cName: string): string {
  return classNames[cName] ?? `Arc${pascalCase(cName)}`;
}

export function enumName(cName: string): string {
  return pascalCase(cName);
}

export function objectSlot(name: string, of: string): Slot {
  return { name, type: "Object", className: of };
}

export function singleSlot(name: string, type: Type): Slot {
  if (type.kind === "enum") return { name, type: "int", enumName: enumName(type.name) };
  const found = cellOf(type);
  if (found) return { name, type: found.single };
  if (type.kind === "struct" || type.kind === "opaque")
    return objectSlot(name, className(type.name));
  throw new Error(`${name} has a type that GDScript cannot hold`);
}

export function cType(type: Type): string {
  if (type.kind === "void") return "uint8_t";
  if ("name" in type) return type.name;
  if (type.kind !== "scalar") throw new Error(`a ${type.kind} cannot be passed`);
  if (type.scalar[0] === "f") return type.scalar === "f32" ? "float" : "double";
  return `${type.scalar[0] === "u" ? "u" : ""}int${type.scalar.slice(1)}_t`;
}

export function baseOf({ sort }: Class): string {
  if (sort === "STATIC") return "Object";
  return sort === "OPTIONS" ? "Resource" : "RefCounted";
}
