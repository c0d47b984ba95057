// What the headers' types do not say: which pointers are arrays, and the names that suit Godot.

import type { Type } from "../model";

export interface Rule {
  /** Class.method, where the C name does not give it. */
  as?: string;
  /** Each array, with the parameter that gives its length. */
  arrays?: Record<string, string>;
  /** Writable pointers that the caller supplies. Any other is a result. */
  given?: string[];
  /** Trailing arguments that may be left out, with their defaults. */
  optional?: Record<string, number>;
  quiet?: string;
  /** A condition in C under which the call is refused, and the words for that. */
  refuses?: [condition: string, cause: string];
  /** Its integer result is 0 or 1. */
  isBoolean?: boolean;
  /** It goes through a function of the same name with `gd_`, which tells the world's mirror. */
  isWrapped?: boolean;
}

const ids = { arrays: { ids: "count" } };
const stale = { quiet: "ARC_STALE_ID" };
const pastTheLast = { quiet: "ARC_OUT_OF_RANGE" };

export const rules: Record<string, Rule> = {
  arc_aim_all: { arrays: { shots: "capacity" } },
  arc_aim_batch: { arrays: { items: "count", results: "count" }, optional: { isa: 0 } },
  arc_bank_shots: { as: "ArcScene.bank_shots", arrays: { shots: "capacity" } },
  arc_clear_shot_scene: { as: "ArcScene.clear_shot" },
  arc_clock_cancel: stale,
  arc_clock_init: { as: "ArcClock.create", optional: { options: 0 } },
  arc_dialogue_event_name: { as: "ArcDialogue.event_name" },
  arc_dialogue_event_value: { as: "ArcDialogue.event_value" },
  arc_dialogue_progress_at: { as: "ArcDialogue.progress_at" },
  arc_dialogue_read_clusters: { arrays: { clusters: "capacity" } },
  arc_dialogue_read_effect: pastTheLast,
  arc_dialogue_read_error: pastTheLast,
  arc_dialogue_read_event: pastTheLast,
  arc_draw_dashes: { arrays: { line: "line_count", dashes: "capacity" } },
  arc_draw_dots: { arrays: { line: "line_count", dots: "capacity" }, optional: { capacity: 64 } },
  arc_draw_line: { arrays: { legs: "leg_count", points: "capacity" } },
  arc_draw_ribbon: { arrays: { line: "line_count", vertices: "capacity" } },
  arc_joint_step: { given: ["a", "b"] },
  arc_motion_advance: { given: ["position", "velocity"] },
  arc_path_retarget: { as: "ArcPathList.retarget", arrays: { paths: "count", targets: "count" } },
  arc_path_step: { as: "ArcPathList.step", arrays: { paths: "count", arrivals: "count" } },
  arc_pattern_warning: pastTheLast,
  arc_query_answer: {
    arrays: { hits: "count", legs: "capacity" },
    given: ["legs"],
    optional: { legs: 0 },
  },
  arc_query_end_trace: { quiet: "ARC_BUFFER_TOO_SMALL" },
  arc_query_segments: { arrays: { segments: "capacity" }, optional: { capacity: 16 } },
  arc_rotation_along: { quiet: "ARC_ZERO_DIRECTION" },
  arc_scene_add: { arrays: { colliders: "count", ids: "count" } },
  arc_scene_cast: { arrays: { segments: "count", hits: "count" } },
  arc_scene_cast_ignoring: { arrays: { segments: "count", hits: "count" } },
  arc_scene_cast_past: { arrays: { segments: "count", hits: "count" } },
  arc_scene_has: { isBoolean: true },
  arc_scene_list: { arrays: { ids: "capacity" } },
  arc_scene_material_at: { optional: { part: 0 } },
  arc_scene_move: { arrays: { moves: "count" } },
  arc_scene_nearby: { arrays: { neighbours: "capacity" } },
  arc_scene_read: stale,
  arc_scene_read_heights: { arrays: { heights: "count" }, optional: { count: 1 } },
  arc_scene_read_tiles: { arrays: { tiles: "count" }, given: ["tiles"] },
  arc_scene_remove: ids,
  arc_scene_remove_geometry: { quiet: "ARC_IN_USE" },
  arc_scene_set: { as: "ArcScene.replace" },
  arc_scene_set_heights: { arrays: { heights: "count" } },
  arc_scene_set_tiles: { arrays: { tiles: "count" } },
  arc_scene_splash: { arrays: { neighbours: "capacity" } },
  arc_shaker_init: { as: "ArcShaker.create", optional: { seed: 0 } },
  arc_shaker_stop: stale,
  arc_spring_batch_follow: {
    arrays: {
      positions: "count",
      velocities: "count",
      last_targets: "count",
      targets: "count",
      frequencies: "count",
      ratios: "count",
    },
    given: ["positions", "velocities"],
  },
  arc_spring_batch_step: {
    arrays: {
      positions: "count",
      velocities: "count",
      targets: "count",
      frequencies: "count",
      ratios: "count",
    },
    given: ["positions", "velocities"],
  },
  arc_spring_init: { as: "ArcSpring.create" },
  arc_teleport_scene: { as: "ArcScene.teleport" },
  arc_text_pose: { as: "ArcTextEffectList.pose", arrays: { effects: "effect_count" } },
  arc_trace_batch: {
    as: "ArcScene.trace_batch",
    arrays: { starts: "count", velocities: "count", last_legs: "count" },
    optional: { isa: 0 },
  },
  arc_trace_scene: { as: "ArcScene.trace", arrays: { legs: "capacity" } },
  arc_track_bake: { as: "ArcSpring.bake", arrays: { keys: "capacity" } },
  arc_track_sample: { as: "ArcKeyList.sample", arrays: { keys: "count" } },
  arc_volley_launches: { arrays: { launches: "capacity" }, optional: { number: 0 } },
  arc_world_aim_emitter: { optional: { velocity: 0 } },
  arc_world_answer: { arrays: { hits: "count" } },
  arc_world_apply_replicas: { arrays: { bytes: "size", ids: "capacity" }, optional: { mode: 0 } },
  arc_world_begin: { optional: { flags: 0 }, isWrapped: true },
  arc_world_catch_up: ids,
  arc_world_collect: { arrays: { projectiles: "capacity" } },
  arc_world_count: { optional: { kind: 0xffffffff } },
  arc_world_emitter_fault: pastTheLast,
  arc_world_find: { arrays: { ids: "capacity" } },
  arc_world_hash: { as: "ArcWorld.state_hash" },
  arc_world_is_alive: { isBoolean: true },
  arc_world_leaves_out: { isBoolean: true },
  arc_world_move_emitter: { optional: { velocity: 0 } },
  arc_world_place: { arrays: { ids: "count", positions: "count" } },
  arc_world_read: { arrays: { ids: "count", projectiles: "count" }, ...stale },
  arc_world_read_emitter: stale,
  arc_world_read_line: { arrays: { points: "capacity" }, optional: { fraction: 1 }, ...stale },
  arc_world_read_settings: stale,
  arc_world_read_spin: { arrays: { ids: "count", spins: "count" }, ...stale },
  arc_world_redirect: { arrays: { ids: "count", velocities: "count" } },
  arc_world_release: ids,
  arc_world_remove: { ...ids, isWrapped: true },
  arc_world_remove_alive: { ...ids, isWrapped: true },
  arc_world_restore: { arrays: { bytes: "size" }, isWrapped: true },
  arc_world_save: { arrays: { bytes: "capacity" }, isWrapped: true },
  arc_world_save_changes: { arrays: { bytes: "capacity" }, isWrapped: true },
  arc_world_set: { as: "ArcWorld.apply_settings", ...ids },
  arc_world_set_ignore: ids,
  arc_world_set_lifetime: ids,
  arc_world_set_radius: ids,
  arc_world_set_spin: { arrays: { ids: "count", spins: "count" } },
  arc_world_set_target: ids,
  arc_world_set_target_point: ids,
  arc_world_set_time_scale: ids,
  arc_world_spawn: { arrays: { launches: "count", ids: "count" }, optional: { settings: 0 } },
  arc_world_start_pattern: { optional: { options: 0 } },
  arc_world_step: { isWrapped: true },
  arc_world_trace: {
    arrays: { legs: "capacity" },
    refuses: [
      "trace && (trace->motion || trace->radius != 0 || trace->bounce_layers || trace->restitution != 1 || trace->friction != 0 || trace->rest_speed != 0 || trace->penetrate_layers || trace->power != 1 || trace->ignoring || trace->inertia != 0 || trace->rolling_resistance != 0)",
      "the kind gives the motion, radius, bounce_layers, penetrate_layers, restitution, friction, rest_speed, power, ignoring, inertia and rolling_resistance",
    ],
  },
  arc_world_write_replicas: { arrays: { ids: "count", bytes: "capacity" } },
  arc_zero_elevation: { as: "ArcMotion.zero_elevation" },
};

/** Help for the functions whose comments say little, or speak only of C's buffers. */
export const descriptions: Record<string, string> = {
  arc_clock_read: "One channel's game time.",
  arc_dialogue_read_clusters: "All of its clusters. Godot's strings count ARC_UNIT_CODE_POINT.",
  arc_dialogue_read_effect: "An effect, counting from 0, or null past the last.",
  arc_path_step:
    "Moves every path on by `dt` seconds, and returns the indices of those that arrived.",
  arc_pattern_describe: "Its hash, and how many actions, labels and warnings it has.",
  arc_query_segments: "The next segments to cast, which are none once the query is done.",
  arc_scene_read_heights:
    "`count` heights of a rectangle that starts at `column` and `row`, and is `columns` wide.",
  arc_scene_read_tiles: "Fills in `solid` for each of the cells in `tiles` itself.",
  arc_shaker_step: "Lets `dt` seconds pass, and updates `position` and `rotation`.",
  arc_spring_step: "Moves it on by `dt` seconds.",
  arc_world_apply_replicas:
    "Puts all of the replicas in the world, or none, and returns their ids.",
  arc_world_collect:
    "Removes the projectiles in an area, and returns what they were, so that they can become items.",
  arc_world_read: "The live projectiles with these ids, or null if any id is stale.",
  arc_world_read_emitter: "A running emitter, or null once it has ended.",
  arc_world_read_line:
    "One beam's or tail's points, a `fraction` of the way through the last step, or none if it has ended.",
  arc_world_read_spin: "The spin of each live projectile, or none if any id is stale.",
  arc_world_remove: "Removes all these projectiles or none, and raises no event.",
  arc_world_spawn: "Spawns a projectile for each launch, or none, and returns their ids.",
  arc_world_write_replicas: "These live projectiles as bytes, for arc_world_apply_replicas.",
};

/** ArcEmitter is the node. */
export const classNames: Record<string, string> = { arc_emitter: "ArcEmitterState" };

/** Structs that get no class: views and plumbing, and those that only stand inside others. */
export const unexposed = new Set([
  "arc_allocator",
  "arc_arrow",
  "arc_clock_channel",
  "arc_clock_request",
  "arc_events",
  "arc_host_casts",
  "arc_predicted",
  "arc_shaker_slot",
  "arc_volley_level",
]);

/** State that only calls may make or change, with the fields that can be read. */
export const states: Record<string, RegExp> = {
  arc_clock: /^base_scale$/,
  arc_path: /^(position|heading|progress|arrived|user|duration|from|to|handles)$/,
  arc_shaker: /^(position|rotation|strength|active|seed)$/,
  arc_spring: /^(?!reach|eases)/,
};

/** Fields that the extension fills in, or that mean nothing outside C. */
export const hiddenField =
  /\.(size|reserved|allocator|opaque)$|^arc_prediction\.(event_capacity|positions|events|children|child_capacity)$/;

/** Each array that an option struct points to: its count, and the elements in each one counted. */
export const arrayFields: Record<string, [count: string, per: number] | "grid"> = {
  "arc_aim.waypoints": ["waypoint_count", 1],
  "arc_air.points": ["point_count", 1],
  "arc_geometry.cells": "grid",
  "arc_geometry.heights": "grid",
  "arc_geometry.indices": ["triangle_count", 3],
  "arc_geometry.materials": ["material_count", 1],
  "arc_geometry.points": ["point_count", 1],
  "arc_pattern_options.kinds": ["kind_count", 1],
  "arc_tracks.radius": ["radius_count", 1],
  "arc_tracks.speed": ["speed_count", 1],
  "arc_tracks.turn": ["turn_count", 1],
};

/** Each array of option structs, which is an Array of resources: its count, and its limit. */
export const resourceArrays: Record<string, [count: string, most: string]> = {
  "arc_kind.triggers": ["trigger_count", "ARC_MAX_TRIGGERS"],
  "arc_motion.fields": ["field_count", "ARC_MAX_FIELDS"],
};

const keyWords = "Each key is a Vector4 of its time, its value, and its slopes in and out.";

/** Help for the fields whose comments say little, or speak only of C's arrays. */
export const fieldDescriptions: Record<string, string> = {
  "arc_air.air_drag": "Drag that grows with the square of the airspeed, in 1/length; default 0",
  "arc_air.lift": "The spin w accelerates it by lift (w x airspeed); default 0",
  "arc_air.radius": "For the spin ratio, so `saturation` and `spin_drag` need it; default 0",
  "arc_air.saturation": "The lift is divided by 1 + this times the spin ratio; default 0",
  "arc_air.spin_drag": "This times the spin ratio is added to the drag, in 1/length; default 0",
  "arc_air.points":
    "A drag table of your own, for ARC_DRAG_OWN. In each point x is the Mach number, which must rise, and y is the coefficient.",
  "arc_kind.triggers":
    "What makes it fire children or burst, up to ARC_MAX_TRIGGERS. A change to the array itself does not emit `changed`.",
  "arc_motion.air": "Quadratic drag, and the lift of spin. Null is none.",
  "arc_motion.fields":
    "Volumes in which the forces differ, up to ARC_MAX_FIELDS. A change to the array itself does not emit `changed`.",
  "arc_tracks.radius": `The radius of those that have none of their own. ${keyWords}`,
  "arc_tracks.speed": `The speed, as a multiple of the launch's; below 0 it flies back. ${keyWords}`,
  "arc_tracks.turn": `Radians a second, added to the steering's \`turn_rate\`. ${keyWords}`,
};

/** Fields of 0 or 1 that GDScript has as a bool. */
export const booleanField = /^arc_(steering\.leads|trigger\.ends|emitter_options\.on_demand)$/;

/** Fields that the inspector shows as boxes to tick: their enum, or their names from bit 0 up. */
export const flagFields: Record<string, string | string[]> = {
  "arc_field.replaces": "arc_replaces_flag",
  "arc_kind.measures": ["On"],
  "arc_trigger.on": "arc_occasion_flag",
  "arc_world_options.wraps": "arc_wrap_flag",
};

/** Vectors that are about z in 2D, and so have no Vector2 form. */
export const axialField = /(\.spin|^arc_(wave|orbit)\.axis)$/;

const homesOnPoint = "it->target += it->target ? 0 : ARC_TARGET_POINT;";

/** What setting a field does besides, in C, since without that it would mean nothing. */
export const turnsOn: Record<string, string> = {
  "arc_collider.geometry": "it->shape = it->geometry ? ARC_SHAPE_GEOMETRY : it->shape;",
  "arc_settings.lifetime": "it->own |= ARC_OWN_LIFETIME;",
  "arc_settings.radius": "it->own |= ARC_OWN_RADIUS;",
  "arc_settings.spin": "it->own |= ARC_OWN_SPIN;",
  "arc_settings.target": "it->own |= ARC_OWN_TARGET;",
  "arc_settings.target_point": `it->own |= ARC_OWN_TARGET; ${homesOnPoint}`,
  "arc_settings.time_scale": "it->own |= ARC_OWN_TIME_SCALE;",
  "arc_steering.target_point": homesOnPoint,
};

/** Godot copies and loads properties in order, so those that others turn on come last. */
export const lateFields = ["arc_settings.target", "arc_steering.target", "arc_settings.own"];

/** The inspector shows these in degrees. */
export const angleField =
  /(elevation|angle|max_slope|turn_rate|homing_rate|\.spin|\.roll|\.spread|cone_spread|shake\.rotation|seek_cone|angular_speed|phase_step|settings\.phase)$/;

/** In a mirrored world, these ids may be nodes' instance ids. */
export function nodeNaming(name: string, type: Type): "SHOOTER" | "TARGET" | undefined {
  if (type.kind !== "scalar" || type.scalar !== "u64") return undefined;
  if (name === "ignore") return "SHOOTER";
  return name === "target" ? "TARGET" : undefined;
}

/** The masks by which a scene's queries choose colliders. A trigger's are read from its kind. */
export const isQueryMask = (name: string, struct = ""): boolean =>
  (name === "layers" || name === "blocking_layers") && struct !== "arc_trigger";

type Limit = [view: string, endless: string, finite: number];

/** Numbers for which the inspector has a box to tick in place of the value that means no limit. */
export const limits: Record<string, Limit> = {
  "arc_area.kind": ["all_kinds", "ARC_ALL_KINDS", 0],
  "arc_collider.layer": ["no_layer", "ARC_NO_LAYER", 0],
  "arc_kind.layer": ["no_layer", "ARC_NO_LAYER", 0],
  "arc_trigger.kind": ["no_kind", "ARC_NO_KIND", 0],
};

/** The same for any other field of an option struct, by the default that its comment gives. */
export function limitOf(key: string, doc: string): Limit | undefined {
  const endless = /default (ARC_(UNLIMITED|FOREVER|MAX_MAGNITUDE))/i.exec(doc)?.[1];
  const isPlain = endless && !(key in turnsOn);
  const view = key.replace(/^.*\.(max_)?/, "unlimited_");
  return limits[key] ?? (isPlain ? [view, endless, 3] : undefined);
}
