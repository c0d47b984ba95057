// The whole library's World: the lean entry's, with weapons, spin, replication and origin shift.
import { NONE } from "../core/check.js";
import type { Ids } from "../core/fields.js";
import type { List } from "../core/list.js";
import { wasm } from "../core/memory.js";
import { ok } from "../core/status.js";
import {
  type Floats,
  type Points,
  pushVector,
  type Vector,
  type VectorLike,
} from "../core/vectors.js";
import {
  ALL_KINDS,
  type AreaOptions,
  type EmitterFault,
  type KindOptions,
  type Projectile,
  type ProjectileEvent,
  type ReplicaMode,
  type Stroke,
} from "../generated/types.js";
import { World as LeanWorld } from "../world/world.js";
import { moveBeam, moveBeams, readLine, readStrokes, writeStrokes } from "./beams.js";
import { Emitters } from "./emitters.js";
import { applyReplicas, catchUp, findUser, writeReplicas } from "./replicas.js";
import { Scene } from "./scene.js";
import { readSpin, readSpins, setSpin, setSpins } from "./spin.js";
import { blameTrigger, collect, faultOf, release } from "./weapons.js";

/** Flies projectiles through its scene. A call on several of them does all or none. */
export class World extends LeanWorld {
  override readonly scene: Scene = new Scene(undefined, this);
  override readonly emitters: Emitters = new Emitters(this);

  override addKind(kind: KindOptions = NONE): number {
    try {
      return super.addKind(kind);
    } catch (error) {
      throw blameTrigger(error, kind, this.kindCount);
    }
  }

  override setKind(kind: number, options: KindOptions): void {
    try {
      super.setKind(kind, options);
    } catch (error) {
      throw blameTrigger(error, options, this.kindCount - 1);
    }
  }

  /** Ends their orbits, so that each leaves on its tangent, and frees beams from their anchors. */
  release(ids: Ids): void {
    release(this, ids);
  }

  /** Removes the projectiles in an area, and returns what they were, so that they can become items. */
  collect(area: AreaOptions, out?: List<Projectile>): List<Projectile> {
    return collect(this, area, out);
  }

  /** The cause of one of the last step's "fault" events. For a trigger's, `emitter` is 0. */
  faultOf(event: ProjectileEvent): EmitterFault {
    return faultOf(this, event);
  }

  /** Gives a beam its next start or direction. The next step sweeps it there, the short way round. */
  moveBeam(id: number, position?: VectorLike, direction?: VectorLike): void {
    moveBeam(this, id, position, direction);
  }

  moveBeams(ids: ArrayLike<number>, positions?: Points, directions?: Points): void {
    moveBeams(this, ids, positions, directions);
  }

  /**
   * Writes the strokes of a kind's beams or tails into your typed array, by `STROKE_LAYOUT`, as far as
   * they fit. Returns how many there are. `fraction` is of the way through the last step.
   */
  writeStrokes(kind: number, buffer: ArrayBufferView, fraction = 1): number {
    return writeStrokes(this, kind, buffer, fraction);
  }

  /** The same strokes as objects, oldest first. */
  readStrokes(kind: number, fraction = 1, out?: List<Stroke>): List<Stroke> {
    return readStrokes(this, kind, fraction, out);
  }

  /** One beam's or tail's points, as `drawRibbon` takes them. Undefined once it has ended. */
  readLine(id: number, fraction = 1, out?: Floats): Floats | undefined {
    return readLine(this, id, fraction, out);
  }

  /** In radians a second about the world's axes; in 2D, about z. Undefined once it has ended. */
  readSpin(id: number, out?: Vector): Vector | undefined {
    return readSpin(this, id, out);
  }

  /** Throws if any has ended. */
  readSpins(ids: ArrayLike<number>, out?: List<Vector>): List<Vector> {
    return readSpins(this, ids, out);
  }

  /** That wakes one that is resting. */
  setSpin(id: number, spin: VectorLike): void {
    setSpin(this, id, spin);
  }

  setSpins(ids: ArrayLike<number>, spins: Points): void {
    setSpins(this, ids, spins);
  }

  /** Live projectiles as bytes, from which they fly on in another world with the same bits. */
  writeReplicas(ids: Ids): Uint8Array<ArrayBuffer> {
    return writeReplicas(this, ids);
  }

  /** Applies all or none, and returns their ids here. "replace" matches them by kind and `user`. */
  applyReplicas(packet: Uint8Array | ArrayBuffer, mode: ReplicaMode = "add"): Float64Array {
    return applyReplicas(this, packet, mode);
  }

  /** The highest id among the projectiles with this `user`, or 0. It looks at each in turn. */
  findUser(user: number, kind: number = ALL_KINDS): number {
    return findUser(this, user, kind);
  }

  /** Flies late projectiles alone for `steps` steps of `dt` seconds, and replaces the events. */
  catchUp(ids: Ids, dt: number, steps: number): void {
    catchUp(this, ids, dt, steps);
  }

  /** Adds `offset` to every place in it. It raises no event, and what rests stays so. */
  shift(offset: VectorLike): void {
    ok(wasm.arc_world_shift(this.enter(), pushVector(offset, "offset")), "shift");
  }
}
