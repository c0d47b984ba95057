// A struct with no _init function starts as zeros in every binding, apart from these members.
import type { Struct } from "./model";

const defaults: Record<string, Record<string, number>> = {
  arc_aim_item: { gravity_scale: 1 },
  arc_move: { "rotation.w": 1 },
  arc_segment: { layers: 0xffffffff },
};

/** Each value, by its member designator in C. */
export const defaultsOf = ({ name }: Struct): Record<string, number> => defaults[name] ?? {};
