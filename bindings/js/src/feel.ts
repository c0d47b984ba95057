// The entry `arcshot/feel`: springs, tracks, clocks, shakes and text effects.
export * from "./core/exports.js";
export * from "./feel/clock.js";
export * from "./feel/joint.js";
export * from "./feel/shaker.js";
export * from "./feel/spring.js";
export * from "./feel/spring_batch.js";
export * from "./feel/spring_follow.js";
export * from "./feel/text.js";
export * from "./feel/track.js";
export type * from "./generated/types.js";
export {
  ALL_CHANNELS,
  CHANNEL_COUNT,
  CLASSIC_FREQUENCY,
  CLASSIC_RATIO,
  MAX_CLOCK_SCALE,
  MAX_KEYS,
  MAX_SHAKE_FREQUENCY,
  MAX_SHAKES,
  MAX_SLOW_MOTIONS,
  MAX_TEXT_EFFECTS,
  MAX_TEXT_RATE,
} from "./generated/types.js";
export * from "./load_part.js";
