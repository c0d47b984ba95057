// The entry `arcshot`: the whole library. Its own World, Scene and Emitters hide the lean entry's.
export * from "./feel/spring_follow.js";
export { STROKE_LAYOUT } from "./full/beams.js";
export * from "./full/dialogue.js";
export * from "./full/dialogue_box.js";
export type { Emitters } from "./full/emitters.js";
export * from "./full/forces.js";
export { type BankRequest, Scene } from "./full/scene.js";
export { World } from "./full/world.js";
export * from "./generated/full_constants.js";
export * from "./lean.js";
