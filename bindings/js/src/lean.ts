// The entry `arcshot/lean`: the library without what generate/src/emitters/js/omitted.ts lists.
export * from "./core/exports.js";
export type { Ids } from "./core/fields.js";
export { List } from "./core/list.js";
export { Floats } from "./core/vectors.js";
export * from "./feel/clock.js";
export * from "./feel/joint.js";
export * from "./feel/shaker.js";
export * from "./feel/spring.js";
export * from "./feel/spring_batch.js";
export * from "./feel/text.js";
export * from "./feel/track.js";
export * from "./flight/aim.js";
export * from "./flight/directions.js";
export * from "./flight/motion.js";
export * from "./flight/path.js";
export * from "./flight/path_pool.js";
export * from "./generated/types.js";
export * from "./load.js";
export type { ClearShot, ClearShotRequest } from "./scene/clear_shot.js";
export * from "./scene/draw.js";
export * from "./scene/host_scene.js";
export * from "./scene/scene.js";
export type { Areas } from "./world/areas.js";
export type { Emitters } from "./world/emitters.js";
export type { HostCaster } from "./world/host_step.js";
export {
  type LaunchColumns,
  type Launches,
  type VolleyRequest,
  volleyLaunches,
} from "./world/launches.js";
export * from "./world/pattern.js";
export type { PredictedChild, Prediction, PredictionRequest } from "./world/prediction.js";
export * from "./world/world.js";
