// Air, fields, spin, rolling and bank shots.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as arc from "arcshot";
import * as lean from "arcshot/lean";
import { near, refused, vec } from "./support/checks.js";
import { assertNative, nativeSnapshot } from "./support/native.js";
import { playReference } from "./support/reference.js";

await arc.load();
await lean.load();

const curving = { air: { airDrag: 0.013, lift: 0.005 } };
// The first field is far from the flight, so that a wrong stride would show.
const planet = {
  gravity: vec(0, 0),
  fields: [
    { centre: vec(500, 0), radius: 1, drag: 9 },
    { radius: 50, attraction: 1000, falloff: "inverse-square" },
  ],
};

function flown(motion, position, velocity, time) {
  arc.advance(motion, time, position, velocity);
  return position;
}

function sceneWith(plane, options) {
  const scene = new arc.Scene(options);
  scene.add({ shape: "plane", ...plane });
  return scene;
}

test("the main entry has all that the lean one has, and the lean one has the native hashes", () => {
  assert.deepEqual(
    Object.keys(lean).filter((name) => !(name in arc)),
    [],
  );
  assertNative(playReference(lean, nativeSnapshot), "wasm");
});

test("aiming through air gives the worked arcs", () => {
  const request = { to: vec(120, 0), speed: 60, motion: { air: { airDrag: 0.005 } } };
  near(arc.aim(request).time, 2.857483);
  near(arc.aim({ ...request, choice: "high" }).time, 8.440355);
});

test("a table of one's own scales the drag", () => {
  const points = [0, 5].map((mach) => ({ mach, coefficient: 0.25 }));
  const motion = { gravity: vec(0, 0), air: { airDrag: 0.004, points } };
  near(flown(motion, vec(0, 0), vec(900, 0), 2), vec(1029.6194, 0), 0.01);
});

test("a baseball is traced to the worked carry", () => {
  const air = { ...arc.airForBall("baseball"), spin: vec(0, 0, 209.44) };
  const legs = sceneWith({}).trace({
    from: vec(0, 0.9144),
    velocity: vec(39.098999, 21.672929),
    time: 9,
    motion: { gravity: vec(0, -9.80665), air },
  });
  near(legs.at(-1).position, vec(124.806, 0), 0.02);
});

// gehtsoft's table has this bullet 534.8 inches low at 1,000 yards. 0.1 MOA there is 0.0266 m.
test("a zeroed rifle drops as its table says", () => {
  const motion = { gravity: vec(0, -9.80665), air: arc.airForBullet("g1", 0.365, 0.99504) };
  const sight = { motion, heading: vec(1, 0), speed: 792.48, sightHeight: 0.0635, range: 91.44 };
  const elevation = arc.zeroElevation(sight);
  assert.equal(arc.zeroElevation({ ...sight, speed: 10 }), undefined);
  const velocity = vec(792.48 * Math.cos(elevation), 792.48 * Math.sin(elevation));
  const wall = sceneWith({ position: vec(914.4, 0), normal: vec(-1, 0) });
  const leg = wall.trace({ from: vec(0, -0.0635), velocity, motion }).at(-1);
  near(leg.position.y, -534.8 * 0.0254, 0.0266);
});

test("spin curves a shot, whether it is given at its spawn or after", () => {
  const world = new arc.World();
  const kind = world.addKind({ motion: curving });
  const launch = { velocity: vec(25, 6) };
  const spawned = world.spawn(kind, launch, { spin: vec(0, 60) });
  const later = world.spawn(kind, launch);
  world.setSpin(later, vec(0, 60));
  world.step(1);
  for (const id of [spawned, later]) {
    near(world.read(id).position, vec(21.3169, 0.71323, -3.06781), 1e-3);
  }

  world.setSpins([spawned, later], [vec(1, 2, 3), vec(4, 5, 6)]);
  assert.deepEqual(world.readSpins([later, spawned]).toArray(), [vec(4, 5, 6), vec(1, 2, 3)]);
  assert.deepEqual(world.readSpin(later), vec(4, 5, 6));
  refused(() => world.update(later, { spin: vec(0, 1) }), "unknown-option", /setSpin/);
  world.remove(later);
  assert.equal(world.readSpin(later), undefined);
  refused(() => world.setSpin(later, vec(0, 0)), "stale-id");
});

test("a shot orbits an attractor, also in a restored world", () => {
  const world = new arc.World();
  const launch = { position: vec(10, 0), velocity: vec(0, 10) };
  const moon = world.spawn(world.addKind({ motion: planet }), launch);
  const saved = world.save();
  const copy = new arc.World();
  copy.restore(saved);
  for (const each of [world, copy]) each.step(Math.PI);
  near(world.read(moon).position, vec(-10, 0), 1e-3);
  assert.deepEqual(copy.read(moon), world.read(moon));
  refused(() => new lean.World().restore(saved), "not-in-build");
});

test("a field replaces what it names", () => {
  const field = { radius: 100, replaces: ["gravity", "time-scale"] };
  const world = new arc.World();
  const kind = world.readKind(world.addKind({ motion: { fields: [field] } }));
  assert.deepEqual(kind.motion.fields[0].replaces, field.replaces);
  near(flown({ fields: [field] }, vec(0, 0), vec(1, 0), 2), vec(2, 0));
});

test("a solid ball rolls down a slope", () => {
  const world = new arc.World();
  const normal = vec(Math.sin(Math.PI / 9), Math.cos(Math.PI / 9));
  world.scene.add({ shape: "plane", normal });
  const ball = { radius: 0.5, friction: 0.5, restitution: 0, inertia: 0.4, responses: "bounce" };
  const start = vec(normal.x / 2, normal.y / 2);
  const id = world.spawn(world.addKind(ball), { position: start });
  for (let step = 0; step < 120; step++) world.step(1 / 60);
  const { x, y } = world.read(id).position;
  near(Math.hypot(x - start.x, y - start.y), 4.793168, 2e-3);
});

test("a bank shot has the worked direction", () => {
  const scene = sceneWith({}, { dimensions: 2 });
  const trace = { from: vec(0, 1), bounceLayers: 1, motion: { gravity: vec(0, 0) } };
  const request = { trace, to: vec(4, 1), speed: Math.sqrt(5), maxBounces: 1 };
  const shots = scene.bankShots(request);
  assert.equal(shots.length, 2);
  near(shots.at(1).velocity, vec(2, -1), 1e-3);
  assert.equal(scene.bankShots({ ...request, to: vec(4, -1) }, shots).length, 0);
});

test("an update of a kind keeps its air and fields", () => {
  const points = [
    { mach: 0, coefficient: 1 },
    { mach: 0.125, coefficient: 3 },
  ];
  const motion = { ...planet, air: { airDrag: 0.01, points } };
  const world = new arc.World();
  const kind = world.addKind({ motion, inertia: 0.5 });
  world.updateKind(kind, { lifetime: 3 });
  const read = world.readKind(kind);
  assert.deepEqual([read.motion.air.points, read.inertia], [points, 0.5]);
  const flight = (each) => flown(each, vec(10, 0), vec(0, 10), 2);
  assert.deepEqual(flight(read.motion), flight(motion));
  assert.equal(world.readKind(world.addKind(), read).motion.air, undefined);
});

test("bad air is refused by name", () => {
  const world = new arc.World();
  const add = (motion) => () => world.addKind({ motion });
  const points = [2, 1].map((mach) => ({ mach, coefficient: 1 }));
  refused(add({ air: { points } }), "not-sorted", /points/);
  refused(add({ air: { drag: 1 } }), "unknown-option", /"drag"/);
  refused(add({ fields: [{ radius: 1 }, {}] }), "out-of-range", /radius/);
  refused(add({ fields: Array(arc.MAX_FIELDS + 1).fill({ radius: 1 }) }), "too-large");
  refused(add({ integrator: "jolt", air: { airDrag: 1 } }), "needs-exact");
  refused(() => arc.airForBall("rugby"), "unknown-option", /golf/);
  assert.equal(world.kindCount, 0);
});
