// The entry `arcshot/air`: all of `arcshot`, with air, fields, spin, zeroing and bank shots.
export * from "./air/banks.js";
export * from "./air/forces.js";
export * from "./air/spin.js";
export * from "./generated/air_constants.js";
export * from "./index.js";
