// The entry `arcshot`: the whole library.
export * from "./feel/spring_follow.js";
export * from "./full/banks.js";
export * from "./full/beams.js";
export * from "./full/dialogue.js";
export * from "./full/dialogue_box.js";
export * from "./full/forces.js";
export * from "./full/guns.js";
export * from "./full/replicas.js";
export * from "./full/shift.js";
export * from "./full/spin.js";
export * from "./full/weapons.js";
export * from "./generated/full_constants.js";
export * from "./lean.js";
