// Runs in a browser, as the PhysX build does: shots and previews in a closed room with a V-shaped
// groove for a floor, through the real PhysX's raycasts and sweeps.
import { HostScene, load, World } from "/arcshot.js";
import loadPhysX from "/physx-js-webidl.mjs";

const [px] = await Promise.all([loadPhysX(), load()]);
const version = px.PHYSICS_VERSION;
px.CreateFoundation(version, new px.PxDefaultAllocator(), new px.PxDefaultErrorCallback());

const SECONDS = 8;
const SLOPE = 1.1;
const vector = ({ x, y, z }) => new px.PxVec3(x, y, z);

/** A slab whose top face passes through `at`, turned about z. */
function slab([x, y], angle) {
  const centre = new px.PxVec3(x + Math.sin(angle), y - Math.cos(angle), 0);
  return new px.PxTransform(centre, new px.PxQuat(0, 0, Math.sin(angle / 2), Math.cos(angle / 2)));
}

const wall = new px.PxBoxGeometry(20, 1, 20);
const ROOMS = {
  flat: { walls: [slab([0, 0], 0)], floorAt: () => 0 },
  groove: {
    walls: [slab([0, 0], SLOPE), slab([0, 0], -SLOPE)],
    floorAt: (x) => Math.abs(x) * Math.tan(SLOPE),
  },
};

const start = new px.PxTransform(px.PxIDENTITYEnum.PxIdentity);
const heading = vector({ x: 0, y: 0, z: 0 });
const ball = new px.PxSphereGeometry(1);
const sweepHit = new px.PxSweepHit();
const rayHit = new px.PxRaycastHit();
const flags = new px.PxHitFlags(px.PxHitFlagEnum.eDEFAULT);
const query = px.PxGeometryQuery.prototype;

function cast(walls, { from, to, radius }, passed) {
  const way = { x: to.x - from.x, y: to.y - from.y, z: to.z - from.z };
  const length = Math.hypot(way.x, way.y, way.z);
  if (length === 0) return undefined;
  for (const axis of "xyz") {
    start.p[axis] = from[axis];
    heading[axis] = way[axis] / length;
  }
  ball.radius = radius;
  const hit = radius > 0 ? sweepHit : rayHit;
  let first;
  for (const [index, pose] of walls.entries()) {
    const met =
      radius > 0
        ? query.sweep(heading, length, ball, start, wall, pose, hit, flags, 0)
        : query.raycast(start.p, heading, wall, pose, length, flags, 1, hit) > 0;
    const fraction = Math.min(hit.distance / length, 1);
    if (met && index + 1 !== passed && !(first?.fraction <= fraction)) {
      const { x, y, z } = hit.normal;
      first = { collider: index + 1, fraction, normal: { x, y, z } };
    }
  }
  return first;
}

function launch(number) {
  const spread = (salt) => ((number * salt) % 1) - 0.5;
  return {
    position: { x: spread(0.618), y: 2.5, z: 0 },
    velocity: { x: 8 * spread(0.7549), y: 8 * spread(0.5698), z: 3 * spread(0.4142) },
  };
}

/** How many of the shots, and of their previews, ended in each wrong way. */
export function tryRoom({ room, radius, skin, shots }) {
  const { walls, floorAt } = ROOMS[room];
  const feel = { radius, restitution: 0.5, friction: 0.4, restSpeed: 0.1 };
  const wrong = { escaped: 0, jammed: 0, restless: 0 };
  const judge = ({ x, y }, jammed, rested) => {
    wrong.escaped += y < floorAt(x) - 0.001;
    wrong.jammed += jammed;
    wrong.restless += !rested;
  };
  const previews = new HostScene((segment) => cast(walls, segment), 0.01, skin);
  for (let number = 0; number < shots; number++) {
    const { position, velocity } = launch(number);
    const world = new World({ hostSkin: skin });
    const id = world.spawn(world.addKind({ ...feel, responses: "bounce" }), { position, velocity });
    const rate = [30, 60, 144][number % 3];
    let jammed = false;
    for (let step = 0; step < SECONDS * rate && world.read(id).activity !== "resting"; step++) {
      world.step(1 / rate, ({ segment, passed }) => cast(walls, segment, passed));
      jammed ||= [...world.events()].some(({ type }) => type === "jammed");
    }
    judge(world.read(id).position, jammed, world.read(id).activity === "resting");
    world.dispose();

    const trace = { ...feel, from: position, velocity, time: SECONDS, bounceLayers: 1 };
    const last = [...previews.trace(trace)].at(-1);
    judge(last.position, last.end === "jammed", last.end === "rested");
  }
  return wrong;
}
