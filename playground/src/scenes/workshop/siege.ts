// The tower, its weapons and the crowd that walks at it.
import { World } from "arcshot";
import type { Point } from "../../app/scene.js";
import {
  childKind,
  ENEMY,
  GOLDEN_ANGLE,
  gun,
  LASER,
  LASER_GUN,
  NEAREST_START,
  RIM,
  type Settings,
  STRIDE,
  shotKind,
  TOWER,
} from "./spec.js";

export const TICK = 1 / 60;
export const FLASH_TICKS = 20;

export interface Enemy {
  collider: number;
  heading: Point;
  /** From the tower; 0 once it is dead. */
  distance: number;
}

export interface Flash {
  position: Point;
  type: "kill" | "trigger";
  tick: number;
}

export class Siege {
  readonly world = new World({ dimensions: 2 });
  readonly kinds: { shot: number; child?: number; laser?: number };
  readonly enemies: Enemy[];
  flashes: Flash[] = [];
  tick = 0;
  kills = 0;
  arrivals = 0;
  lastArrival = -FLASH_TICKS;
  aimedAt: Point | undefined;
  readonly #gun: number;

  constructor(settings: Settings) {
    const { world } = this;
    const options = childKind(settings);
    const child = options && world.addKind(options);
    const shot = world.addKind(shotKind(settings, child));
    this.#gun = world.emitters.start({ kind: shot, ...gun(settings) });
    const laser = settings.laser ? world.addKind(LASER) : undefined;
    if (laser !== undefined) world.emitters.start({ kind: laser, ...LASER_GUN });
    this.kinds = { shot, child, laser };
    this.enemies = Array.from({ length: settings.crowd }, (_, user) => ({
      collider: world.scene.add({ ...ENEMY, user }),
      heading: { x: Math.cos(GOLDEN_ANGLE * user), y: Math.sin(GOLDEN_ANGLE * user) },
      distance: NEAREST_START + ((RIM - NEAREST_START) / settings.crowd) * user,
    }));
  }

  aim(direction: Point): void {
    this.aimedAt = direction;
    this.world.emitters.update(this.#gun, { direction, volley: { spin: 0 } });
  }

  step(): void {
    for (const enemy of this.enemies) this.#walk(enemy);
    this.world.step(TICK);
    const tick = ++this.tick;
    this.flashes = this.flashes.filter((flash) => tick - flash.tick < FLASH_TICKS);
    for (const { type, position, colliderUser } of this.world.events()) {
      if (type === "triggered") this.flashes.push({ position, type: "trigger", tick });
      const enemy = type === "hit" || type === "burst" ? this.enemies[colliderUser] : undefined;
      if (!enemy?.distance) continue;
      this.flashes.push({ position: placeOf(enemy), type: "kill", tick });
      enemy.distance = 0;
      this.kills++;
    }
  }

  #walk(enemy: Enemy): void {
    const isDone = enemy.distance < TOWER;
    if (isDone && enemy.distance > 0) {
      this.arrivals++;
      this.lastArrival = this.tick;
    }
    enemy.distance = isDone ? RIM : enemy.distance - STRIDE;
    this.world.scene.move(enemy.collider, {
      position: placeOf(enemy),
      jump: isDone || this.tick === 0,
    });
  }
}

export function placeOf({ heading, distance }: Enemy): Point {
  return { x: heading.x * distance, y: heading.y * distance };
}
