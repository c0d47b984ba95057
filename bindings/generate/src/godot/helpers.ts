// The native halves of the addon's nodes, which stand for nothing in the library.
import { asStatic, floats, int, made, method, methodsByHand, plain, statusSlot } from "./by_hand";
import { type Class, type Method, objectSlot, type Slot } from "./plan";

const node: Slot = { name: "node", type: "Node" };
const flag = (name: string): Slot => ({ name, type: "bool" });
const ramp = (name: string): Slot => ({ name, type: "PackedVector4Array" });
const nothing = plain("void");
const world = objectSlot("world", "ArcWorld");

type Row = [name: string, parameters: Slot[], result: Slot, doc: string];

const mirrorRows: Row[] = [
  [
    "create",
    [objectSlot("scene", "ArcScene"), int("dimensions")],
    made("ArcSceneMirror"),
    "A scene can have one mirror. A world's then syncs at the start of each step.",
  ],
  [
    "watch",
    [node, int("mask"), flag("areas"), flag("cells")],
    nothing,
    "Mirrors what is on `mask` in the space of `node`. With `cells`, each sync looks for changed cells in tile maps and grid maps.",
  ],
  ["sync", [], nothing, "Brings the scene up to date with the nodes."],
  [
    "pick",
    [node, int("layer")],
    plain("bool"),
    "Mirrors a shape, a body or a map whatever the mask, on `layer`, or with -1 on its own. False for any other node.",
  ],
  ["unpick", [node], nothing, "Undoes `pick`."],
  [
    "set_material",
    [node, objectSlot("material", "ArcMaterial")],
    statusSlot,
    "Gives a copy of a material, or none, to the shapes at and under a node.",
  ],
  ["refresh", [node], nothing, "Has the next sync read all that is at and under a node again."],
  ["jump", [node], nothing, "What is at and under a node is not swept to its next place."],
  [
    "collider_of",
    [node],
    int(""),
    "The id by which to home on any node in the tree: its largest shape's, or a point's that follows it.",
  ],
  ["find_collider", [node], int(""), "The same, but 0 for a node that is not mirrored."],
  ["group_of", [node], int(""), "The number by which to ignore a node and its hit boxes."],
  [
    "shape_of",
    [int("collider")],
    plain("Node"),
    "The node that gives a collider its shape, or null.",
  ],
  [
    "set_reporting",
    [flag("on")],
    nothing,
    "While this is on, the world's `remove` takes projectiles that have ended, and notes them all.",
  ],
  ["was_removed", [int("projectile")], plain("bool"), "Whether it has been so noted."],
];

const painterRows: Row[] = [
  ["create", [], made("ArcPainter"), "A painter with no look."],
  [
    "set_look",
    [floats("numbers"), ramp("colors"), ramp("varieties"), ramp("scales")],
    nothing,
    "Takes what an ArcLook packs.",
  ],
  [
    "set_style",
    [{ name: "ids", type: "PackedInt64Array" }, int("which"), { name: "value", type: "Vector4" }],
    nothing,
    "Gives projectiles their own colour, scale, spin or frame, for a `which` of 0 to 3.",
  ],
  [
    "paint",
    [world, int("kind"), objectSlot("layout", "ArcInstances"), int("flags"), floats("buffer")],
    int(""),
    "Fills `buffer` itself if all fit, and returns how many instances there are. The flags are 1 for colours, 2 for custom data and 4 for beams.",
  ],
  [
    "newest",
    [world, int("kind"), int("after"), int("user")],
    plain("PackedInt64Array"),
    "The projectiles with that `user` and an id above `after`.",
  ],
  ["last_id", [world, int("kind")], int(""), "The highest id of a kind's live projectiles, or 0."],
];

function helper(name: string, short: string, rows: Row[], doc: string): Class {
  const methods = rows.map(([verb, ...rest]): Method => {
    const it = method(verb, `${short}_${verb}`, ...rest);
    if (verb === "pick") it.covers = `gd_${short}_${verb}`; // so that it sets the last status
    return verb === "create" ? asStatic(it) : it;
  });
  const it: Class = { name, sort: "HANDLE", cName: `gd_${short}`, doc, properties: [], methods };
  return { ...it, methods: [...methods, ...methodsByHand(it)] };
}

export const helperClasses: Class[] = [
  helper(
    "ArcSceneMirror",
    "mirror",
    mirrorRows,
    "Keeps a scene's colliders equal to Godot's own. Each ArcWorld2D and ArcWorld3D has one.",
  ),
  helper(
    "ArcPainter",
    "painter",
    painterRows,
    "Fills a MultiMesh's buffer for an ArcProjectiles2D or an ArcProjectiles3D.",
  ),
];
