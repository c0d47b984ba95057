// How C names and types are spelled in C#.
import type { Api, Enum, Scalar, Type } from "../../model";
import { pascalCase, shortValues, words } from "../../names";
import { summary } from "./text";

/** The runtime's own, or in the Unity package the engine's. */
const vectors: Record<string, string> = { arc_vec3: "Vector3", arc_quat: "Quaternion" };

/** Most of these would clash with a type in System or UnityEngine. */
const renamed: Record<string, string> = {
  arc_activity: "ProjectileActivity",
  arc_ball: "BallPreset",
  arc_camera: "RibbonCamera",
  arc_child: "PredictedChild",
  arc_collider: "SceneCollider",
  arc_emitter: "EmitterState",
  arc_event: "WorldEvent",
  arc_event_type: "WorldEventType",
  arc_instances: "InstanceLayout",
  arc_joint: "SpringLink",
  arc_joint_end: "LinkEnd",
  arc_key: "TrackKey",
  arc_material: "SurfaceMaterial",
  arc_motion: "MotionModel",
  arc_move_flag: "MoveOptions",
  arc_occasion_flag: "Occasions",
  arc_own_flag: "OwnSettings",
  arc_path: "ScriptedPath",
  arc_range: "FarthestShot",
  arc_replaces_flag: "FieldReplaces",
  arc_settings: "ProjectileSettings",
  arc_step_flag: "StepOptions",
  arc_tile: "TileCell",
  arc_trace: "ShotTrace",
  arc_wrap_flag: "WrapAxes",
};

/** Structs that the friendly layer keeps to itself, besides the option structs. */
const hidden = ["arc_allocator", "arc_events", "arc_host_casts", "arc_query"];

// Counts and masks are int, as in spans and in Unity's LayerMask. So "all" and "unlimited" are -1.
export const scalars: Record<Scalar, string> = {
  i8: "sbyte",
  u8: "byte",
  i16: "short",
  u16: "ushort",
  i32: "int",
  u32: "int",
  i64: "long",
  u64: "ulong",
  f32: "float",
  f64: "double",
};

export function enumerators(item: Enum): { name: string; value: number; doc: string }[] {
  const values =
    item.values.length > 1
      ? shortValues(item)
      : item.values.map((value) => ({ ...value, name: words(value.name).slice(1).join("_") }));
  return values.map((value) => ({
    ...value,
    name: pascalCase(value.name)
      .replace(/^(\d)d$/, "Vector$1")
      .replace("Vector1", "Scalar")
      .replace("Box2d", "Box2DV")
      .replace(/(\d)d$/, "$1D")
      .replace("Physx", "PhysX"),
  }));
}

export class Speller {
  private readonly inDocs = new Map<string, string>();

  constructor(readonly api: Api) {
    for (const { name } of [...api.structs, ...api.enums]) this.inDocs.set(name, this.name(name));
    for (const { name } of api.constants) this.inDocs.set(name, `Constants.${pascalCase(name)}`);
    for (const item of api.enums)
      for (const { name, value } of enumerators(item)) {
        const original = item.values.find((other) => other.value === value);
        if (original) this.inDocs.set(original.name, `${this.name(item.name)}.${name}`);
      }
  }

  name(name: string): string {
    return vectors[name] ?? renamed[name] ?? pascalCase(name);
  }

  /** True for a struct that the low layer has under its C name. */
  isRaw(name: string): boolean {
    return hidden.includes(name) || this.isOptions(name);
  }

  isOptions(name: string): boolean {
    return this.api.structs.some((struct) => struct.name === name && struct.init);
  }

  /** True for a struct that is generated once, for both layers. */
  isShared(name: string): boolean {
    return !this.isRaw(name) && !(name in vectors);
  }

  type(type: Type): string {
    switch (type.kind) {
      case "void":
        return "void";
      case "char":
        return "byte";
      case "size":
        return "UIntPtr";
      case "callback":
        return "IntPtr";
      case "scalar":
        return scalars[type.scalar];
      case "enum":
        return this.name(type.name);
      case "struct":
        return this.isRaw(type.name) ? type.name : this.name(type.name);
      case "pointer":
        return ["opaque", "callback"].includes(type.to.kind) ? "IntPtr" : `${this.type(type.to)}*`;
      case "opaque":
      case "array":
        throw new Error(`C# cannot spell a bare ${type.kind}`);
    }
  }

  /** A C comment with C# names in it, or else the name in words. */
  doc({ name, doc }: { name: string; doc: string }): string[] {
    const text = (doc || words(name.replace(/([a-z])([A-Z])/g, "$1_$2")).join(" "))
      .replace(/^default (null: )?/, "By default, ")
      .replace(/`([a-z_]+)`/g, (_, field: string) => `\`${pascalCase(field)}\``)
      .replace(/\b(arc|ARC)_\w+/g, (word) => `\`${this.inDocs.get(word) ?? word}\``);
    return summary(`${text.charAt(0).toUpperCase()}${text.slice(1)}`.replace(/\.?$/, "."));
  }
}
