// The signatures of the methods in bindings/godot/src that are written by hand.
import { type Class, type Method, objectSlot, type Slot } from "./plan";

export const int = (name: string): Slot => ({ name, type: "int" });
export const floats = (name: string): Slot => ({ name, type: "PackedFloat32Array" });
const vectors = (name: string): Slot => ({ name, type: "PackedVector3Array" });
export const made = (of: string): Slot => objectSlot("", of);
export const plain = (type: string): Slot => ({ name: "", type });
export const optional = (slot: Slot): Slot => ({ ...slot, fallback: 0 });
const layout = objectSlot("layout", "ArcInstances");
const areas = [objectSlot("area", "ArcArea"), vectors("centres"), optional(floats("radii"))];
const areasDoc = "many areas like `area`, but with these `centres`, and these `radii` if given";
const anyStatus: Slot = { name: "", type: "int", enumName: "Status" };
export const statusSlot: Slot = { ...anyStatus, isStatus: true };

export function method(
  name: string,
  run: string,
  parameters: Slot[],
  result: Slot,
  doc: string,
): Method {
  return { name, run: `gd_${run}`, parameters, result, doc };
}

/** The way in to a public function. With no `doc`, it has the function's. */
function wayIn(covers: string, name: string, parameters: Slot[], result: Slot, doc = ""): Method {
  return { ...method(name, covers.slice("arc_".length), parameters, result, doc), covers };
}

export const asStatic = (it: Method): Method => ({ ...it, isStatic: true });

const animating = (covers: string): Method =>
  wayIn(
    covers,
    "animate",
    [
      { name: "time", type: "float" },
      objectSlot("layout", "ArcTextLayout"),
      { name: "rest", type: "PackedByteArray" },
      optional({ name: "clusters", type: "PackedInt32Array" }),
    ],
    plain("PackedByteArray"),
    "The vertices in `rest`, as they are at `time`. `clusters` has a number for each quad.",
  );

const byClass: Record<string, Method[]> = {
  Arc: [
    method(
      "last_status",
      "last_status",
      [],
      anyStatus,
      "The status of the last static call that has one, on any thread.",
    ),
    method(
      "to_2d",
      "to_2d",
      [{ name: "vector", type: "Vector3" }],
      plain("Vector2"),
      "The vector without its z.",
    ),
    method(
      "to_3d",
      "to_3d",
      [{ name: "vector", type: "Vector2" }],
      plain("Vector3"),
      "The vector with a z of 0.",
    ),
  ].map(asStatic),
  ArcAir: [
    {
      ...wayIn(
        "arc_air_for_bullet",
        "for_bullet",
        [
          { ...int("table"), enumName: "DragTable" },
          { name: "ballistic_coefficient", type: "float" },
          { name: "density", type: "float", fallback: 1 },
        ],
        made("ArcAir"),
        "The air of a bullet, in metres and seconds. The coefficient is in the usual pounds per" +
          " square inch, and a `density` of 1 is standard air's.",
      ),
      numbers: "ballistic_coefficient or density",
    },
    wayIn(
      "arc_air_for_ball",
      "for_ball",
      [{ ...int("ball"), enumName: "Ball" }],
      made("ArcAir"),
      "The air of a ball at sea level, in metres and seconds, with no spin.",
    ),
  ].map(asStatic),
  ArcDialogue: [
    asStatic(
      wayIn(
        "arc_dialogue_parse",
        "parse",
        [
          { name: "bytes", type: "PackedByteArray" },
          optional(objectSlot("options", "ArcDialogueOptions")),
        ],
        made("ArcDialogue"),
        "Parses tagged text, from a file or a string's `to_utf8_buffer()`. A text with broken tags" +
          " still shows; arc_dialogue_read_error lists them.",
      ),
    ),
    animating("arc_dialogue_animate"),
  ],
  ArcPathList: [
    wayIn(
      "arc_path_write_instances",
      "write_instances",
      [int("dimensions"), layout, floats("buffer")],
      int(""),
      "Writes the paths that have not arrived into `buffer` itself, and returns their number.",
    ),
  ],
  ArcPattern: [
    asStatic(
      wayIn(
        "arc_pattern_load",
        "compile",
        [
          { name: "bytes", type: "PackedByteArray" },
          optional(objectSlot("error", "ArcPatternNote")),
        ],
        made("ArcPattern"),
        "Compiles BulletML. A bad file gives null, and its line, column and cause go to `error`," +
          " or without one to an engine error.",
      ),
    ),
  ],
  ArcScene: [
    asStatic(
      wayIn(
        "arc_scene_create",
        "create",
        [optional(objectSlot("options", "ArcSceneOptions"))],
        made("ArcScene"),
      ),
    ),
  ],
  ArcTextEffectList: [animating("arc_text_animate")],
  ArcWorld: [
    asStatic(
      wayIn(
        "arc_world_create",
        "create",
        [optional(objectSlot("options", "ArcWorldOptions"))],
        made("ArcWorld"),
      ),
    ),
    wayIn("arc_world_scene", "scene", [], made("ArcScene"), "The world's own scene."),
    wayIn(
      "arc_world_events",
      "events",
      [],
      made("ArcEventList"),
      "A copy of the last step's events, by projectile and then by time.",
    ),
    method(
      "dropped_events",
      "world_dropped_events",
      [],
      int(""),
      "How many more events the last step had than it could keep.",
    ),
    wayIn(
      "arc_world_read_kind",
      "read_kind",
      [int("number")],
      made("ArcKind"),
      "A copy of a kind, with all that it links, ready for arc_world_set_kind.",
    ),
    {
      ...wayIn(
        "arc_world_read_emitter_options",
        "read_emitter_options",
        [int("id")],
        made("ArcEmitterOptions"),
        "A copy of the options of an emitter of volleys, ready for arc_world_set_emitter, or null" +
          " once it has ended. `volleys` and `delay` are what is left of them.",
      ),
      quiet: "ARC_STALE_ID",
    },
    wayIn(
      "arc_world_move_beams",
      "move_beams",
      [
        { name: "ids", type: "PackedInt64Array" },
        vectors("positions"),
        optional(vectors("directions")),
      ],
      statusSlot,
      "Gives beams their next starts and directions; either array may be empty. The next step" +
        " carries each there evenly, turning it the short way, and it hits what it sweeps over.",
    ),
    wayIn(
      "arc_world_write_strokes",
      "write_strokes",
      [
        int("kind"),
        objectSlot("strokes", "ArcStrokeList"),
        { name: "fraction", type: "float", fallback: 1 },
      ],
      int(""),
      "Fills `strokes` itself with those of a kind's beams or tails, a `fraction` of the way" +
        " through the last step, and returns their number. The list keeps its memory for the next call.",
    ),
    wayIn(
      "arc_world_find_batch",
      "find_batch",
      areas,
      plain("Dictionary"),
      `Lists the projectiles in ${areasDoc}. Returns \`ids\`, a PackedInt64Array of each area's in` +
        " turn, and `counts`, a PackedInt32Array of how many are in each.",
    ),
    wayIn(
      "arc_world_clear_batch",
      "clear_batch",
      areas,
      plain("PackedInt32Array"),
      `Removes the projectiles in ${areasDoc}. Returns how many were in each, and in no earlier one.`,
    ),
    wayIn("arc_world_casts", "casts", [], made("ArcHostCastList")),
    wayIn(
      "arc_world_predict",
      "predict",
      [objectSlot("prediction", "ArcPrediction"), optional({ name: "children", type: "bool" })],
      plain("Dictionary"),
      "Flies a ghost, and changes nothing. Returns `positions`, a PackedVector3Array of where it" +
        " is after each step that it survives, and `events`, an ArcEventList. With `children`" +
        " it flies what its triggers fire too, and also returns `children`, an ArcChildList, and" +
        " `child_positions`, an Array with a PackedVector3Array for each. Child i's events have" +
        " i + 1 as their `projectile`.",
    ),
    wayIn(
      "arc_world_write_instances",
      "write_instances",
      [int("kind"), layout, floats("buffer")],
      int(""),
      "Writes a kind's projectiles, oldest first, into `buffer` itself, and returns their number." +
        " Make room for arc_world_count of them first.",
    ),
  ],
};

function listMethods(name: string): Method[] {
  const item = objectSlot("item", name.slice(0, -"List".length));
  const index = int("index");
  const iterator: Slot = { name: "iter", type: "Array" };
  const loop = "Godot calls this in a `for` loop, which gives a copy of each item.";
  return [
    asStatic(method("of", "list_of", [item], made(name), "A list that holds a copy of one item.")),
    method("size", "list_size", [], int(""), "The number of items."),
    method("resize", "list_resize", [int("size")], statusSlot, "New items have the defaults."),
    method("append", "list_append", [item], statusSlot, "Adds a copy of an item at the end."),
    method("at", "list_at", [index], { ...item, name: "" }, "A copy of one item."),
    method("put", "list_put", [index, item], statusSlot, "Replaces one item with a copy."),
    method("remove_at", "list_remove_at", [index], statusSlot, "The rest keep their order."),
    method("_iter_init", "list_iter_init", [iterator], plain("bool"), loop),
    method("_iter_next", "list_iter_next", [iterator], plain("bool"), loop),
    method("_iter_get", "list_at", [index], { ...item, name: "" }, loop),
  ];
}

export function methodsByHand({ name, sort, cName }: Class): Method[] {
  const methods = [...(byClass[name] ?? []), ...(sort === "LIST" ? listMethods(name) : [])];
  if (sort === "STATIC") return methods;
  if (sort === "HANDLE") {
    const doc = "Frees it now, and not with its last reference. Any later call is an engine error.";
    methods.push({
      ...method("dispose", "dispose", [], plain("void"), doc),
      covers: `${cName}_destroy`,
    });
    methods.push(method("is_disposed", "ask_disposed", [], plain("bool"), "Whether it was freed."));
  } else if (sort !== "OPTIONS") {
    methods.push(method("copy", "copy", [], made(name), "A copy that shares nothing with it."));
  }
  const doc =
    "The status of the last call on this object that has one, or of the call that made it.";
  return [
    ...methods,
    method("last_status", "last_status", [], anyStatus, doc),
    method("is_ok", "is_ok", [], plain("bool"), "Whether its last status is ARC_OK."),
  ];
}
