import assert from "node:assert/strict";
import { test } from "node:test";
import * as arc from "arcshot";
import { near, refused, vec } from "./support/checks.js";

await arc.load();

const weightless = { motion: { gravity: vec(0, 0) } };
const ring = (count, speed) => ({ speed, levels: [{ shape: "ring", count }] });
const eventsOf = (world, type) => [...world.events()].filter((event) => event.type === type);
const everywhere = { radius: 1e6 };

function pointAt({ array }, index) {
  return vec(...array.subarray(3 * index, 3 * index + 3));
}

function run(world, steps, dt) {
  for (let step = 0; step < steps; step++) world.step(dt);
}

test("a cluster shell splits at its apex, and a prediction has each child's path", () => {
  const world = new arc.World({ dimensions: 2 });
  const motion = { gravity: vec(0, -10) };
  const shard = world.addKind({ motion });
  const split = { on: "apex", ends: true, kind: shard, volley: ring(40, 3) };
  const shell = world.addKind({ motion, triggers: [split] });
  const launch = { velocity: vec(4, 10.5) };
  const request = { kind: shell, launch, dt: 0.1, steps: 20 };
  const ghost = world.predict({ ...request, children: true });
  assert.deepEqual([ghost.positions.count, ghost.children.length], [10, 40]);
  assert.equal(ghost.events.at(0).type, "triggered");

  world.spawn(shell, launch);
  run(world, 20, 0.1);
  const shards = world.collect(everywhere);
  assert.deepEqual([shards.length, world.count()], [40, 0]);
  for (const [index, child] of ghost.children.toArray().entries()) {
    near(child, { time: 1.05, position: vec(4.2, 5.5125), firstStep: 10, steps: 10, parent: 0 });
    assert.deepEqual(pointAt(child.positions, 9), shards.at(index).position);
  }

  const { positions } = ghost.children.at(39);
  assert.equal(world.predict({ ...request, children: true }, ghost), ghost);
  assert.equal(ghost.children.at(39).positions, positions);
  assert.equal(world.predict(request, ghost).children.length, 0);
});

test("a burst reports what is near, and a runaway trigger raises a fault", () => {
  const world = new arc.World();
  const crate = world.scene.add({ position: vec(1, 3), radius: 1 });
  const fuse = { on: ["hit", "expiry"], burstRadius: 2.5 };
  world.spawn(world.addKind({ ...weightless, lifetime: 1, triggers: [fuse] }), {
    velocity: vec(1, 0),
  });
  world.step(2);
  assert.deepEqual(
    eventsOf(world, "burst").map(({ collider }) => collider),
    [crate],
  );
  refused(() => world.faultOf(world.events().at(0)), "wrong-type", /must be "fault"/);

  const again = { on: "expiry", kind: world.kindCount };
  world.spawn(world.addKind({ ...weightless, lifetime: 0.001, triggers: [again] }), {});
  world.step(1);
  const { emitter, cause } = world.faultOf(eventsOf(world, "fault")[0]);
  assert.deepEqual([emitter, cause.status], [0, "nested-too-deep"]);
});

test("a missile finds its own target, and leads it", () => {
  const world = new arc.World({ dimensions: 2 });
  const jet = world.scene.add({ position: vec(50, 40), radius: 2, layer: 1 });
  const steering = { homingRate: 6, leads: true, seekLayers: 2, seekRange: 100 };
  world.spawn(world.addKind({ ...weightless, steering }), { velocity: vec(60, 0) });
  const hits = [];
  for (let step = 0; step < 120; step++) {
    world.step(1 / 60);
    hits.push(...eventsOf(world, "hit").map(({ collider }) => collider));
  }
  assert.deepEqual(hits, [jet]);
});

test("a beam warns, sweeps over a small target, and gives its strokes", () => {
  const world = new arc.World({ dimensions: 2 });
  const target = world.scene.add({ position: vec(5, 5), radius: 0.1 });
  const laser = world.addKind({
    radius: 0.25,
    responses: "pierce",
    beam: { length: 10, warning: 0.5 },
  });
  const id = world.spawn(laser, { velocity: vec(1, 0), user: 7 });
  world.step(0.25);
  const [stroke, ...others] = world.readStrokes(laser);
  assert.deepEqual([stroke.phase, stroke.continues, others], ["warning", false, []]);
  near(stroke, { projectile: id, user: 7, to: vec(10, 0), radius: 0.25, progress: 0.5 });

  world.step(0.5);
  world.moveBeam(id, undefined, vec(0, 1));
  world.step(0.01);
  assert.equal(eventsOf(world, "hit")[0].collider, target);
  world.moveBeams([id], [vec(2, 0)]);
  world.step(0.01);
  near(world.readLine(id).array, [2, 0, 0, 2, 10, 0]);
  near(world.readLine(id, 0.5).array, [1, 0, 0, 1, 10, 0]);
  world.remove(id);
  assert.equal(world.readLine(id), undefined);
});

test("thousands of tails are written into one buffer, as far as they fit", () => {
  const world = new arc.World();
  const tracer = world.addKind({ ...weightless, radius: 0.5, tail: 0.25 });
  const launches = Array.from({ length: 3000 }, (_, y) => ({
    position: vec(0, y),
    velocity: vec(8, 0),
  }));
  world.spawnMany(tracer, launches);
  world.step(1);
  const strokes = world.readStrokes(tracer);
  near(strokes.at(0).from, vec(6, 0));
  near(strokes.at(-1).to, vec(8, 2999));

  const { stride, toOffset, radiusOffset } = arc.STROKE_LAYOUT;
  const floats = new Float32Array((strokes.length * stride) / 4);
  const last = (offset) => floats.subarray(((strokes.length - 1) * stride + offset) / 4);
  assert.equal(world.writeStrokes(tracer, floats.subarray(0, -1)), strokes.length);
  assert.deepEqual([floats[radiusOffset / 4], last(radiusOffset)[0]], [0.5, 0]);
  assert.equal(world.writeStrokes(tracer, floats), strokes.length);
  near(last(toOffset), [8, 2999, 0]);
});

test("an orbit circles its shooter, and leaves on the tangent when released", () => {
  const world = new arc.World({ dimensions: 2 });
  const hero = world.scene.add({ position: vec(100, 0), radius: 1 });
  const orbit = { angularSpeed: Math.PI, radius: 5, anchor: "shooter" };
  const book = world.addKind({ ...weightless, orbit });
  const id = world.spawn(book, { position: vec(105, 0) }, { ignore: hero });
  run(world, 30, 1 / 60);
  near(world.read(id).position, vec(100, 5), 1e-3);
  world.release(id);
  world.step(1);
  near(world.read(id).position, vec(100 - 5 * Math.PI, 5), 1e-2);
});

test("a wave starts at its phase, and a track sets the speed", () => {
  const world = new arc.World({ dimensions: 2 });
  const waving = world.addKind({ ...weightless, wave: { amplitude: 2 } });
  const doubled = world.addKind({ ...weightless, tracks: { speed: [{ value: 2 }] } });
  const launch = { velocity: vec(8, 0) };
  const ids = [
    world.spawn(waving, launch),
    world.spawn(waving, launch, { phase: Math.PI }),
    world.spawn(doubled, launch),
  ];
  run(world, 15, 1 / 60);
  const positions = ids.map((id) => world.read(id).position);
  near(positions, [vec(2, 2), vec(2, -2), vec(4, 0)], 1e-3);
  refused(() => world.update(ids[0], { phase: 1 }), "unknown-option", /phase/);
});

test("a gun fires on demand, keeps its cooldown, and is retuned", () => {
  const world = new arc.World({ dimensions: 2 });
  const kind = world.addKind(weightless);
  const options = { kind, interval: 1, onDemand: true, inherit: 1, volley: { speed: 10 } };
  const gun = world.emitters.start(options);
  world.emitters.move(gun, vec(0, 0), vec(0, 3));
  world.step(0.25);
  assert.equal(world.count(), 0);
  for (let step = 0; step < 3; step++) {
    world.emitters.fire(gun);
    world.step(0.25);
  }
  const shots = world.collect(everywhere);
  assert.deepEqual([shots.length, shots.at(0).velocity], [1, vec(10, 3)]);

  world.emitters.update(gun, { target: vec(9, 9), volley: { levels: ring(6).levels } });
  const read = world.emitters.readOptions(gun);
  assert.deepEqual(
    [read.onDemand, read.inherit, read.aim, read.volley.speed, read.volley.levels[0].count],
    [true, 1, "direct", 10, 6],
  );
  world.emitters.set(gun, { ...read, onDemand: false });
  world.step(0.5);
  assert.equal(world.count(), 6);
  refused(() => world.emitters.fire(gun), "wrong-emitter");
  world.emitters.stop(gun);
  assert.equal(world.emitters.readOptions(gun), undefined);
  refused(() => world.emitters.update(gun, {}), "stale-id");
});

test("a pattern turns with its emitter", () => {
  const world = new arc.World({ dimensions: 2 });
  const pattern = new arc.Pattern(
    '<bulletml><action label="top"><fire><direction type="absolute">0</direction><bullet/></fire></action></bulletml>',
  );
  const kind = world.addKind(weightless);
  world.emitters.turnPattern(world.emitters.startPattern(pattern, { kind }), vec(-2, 0));
  world.step(1 / 30);
  assert.equal(Math.round(world.collect(everywhere).at(0).velocity.x), -60);
});

test("one projectile shoots another down", () => {
  const world = new arc.World();
  const rocket = world.addKind({ ...weightless, radius: 0.5, layer: 3 });
  const flak = world.addKind({ ...weightless, radius: 0.5 });
  const prey = world.spawn(rocket, { position: vec(-9, 0), velocity: vec(900, 0) });
  const hunter = world.spawn(flak, { position: vec(0, -9), velocity: vec(0, 900) });
  world.step(1 / 60);
  assert.deepEqual(
    [...world.events()].map(({ type, projectile, collider }) => [type, projectile, collider]),
    [
      ["shot-down", prey, hunter],
      ["intercepted", hunter, prey],
    ],
  );
});

test("a world wraps on the axes that it names", () => {
  const bounds = { boundsMin: vec(-10, -10), boundsMax: vec(10, 10) };
  const world = new arc.World({ dimensions: 2, ...bounds, wraps: ["y"] });
  const kind = world.addKind(weightless);
  const up = world.spawn(kind, { velocity: vec(0, 12) });
  world.spawn(kind, { velocity: vec(12, 0) });
  world.step(1);
  assert.deepEqual(
    [...world.events()].map(({ type }) => type),
    ["wrapped", "out-of-bounds"],
  );
  near(world.read(up).position, vec(0, -8));
});

test("a kind keeps all its parts when it is read and set, or updated", () => {
  const world = new arc.World();
  const whole = world.addKind({
    tail: 0.5,
    layer: 2,
    steering: { homingRate: 6, leads: true, homingDelay: 0.25, seekLayers: 2, seekCone: 1 },
    wave: { amplitude: 20, frequency: 3 },
    orbit: { duration: 2 },
    tracks: { turn: [{ value: 1 }], radius: [{ value: 1 }, { time: 2, value: 3 }] },
    triggers: [
      { on: ["hit", "shot-down"], ends: true, kind: 0, facing: "normal", volley: ring(5, 7) },
      { interval: 0.5, burstRadius: 2 },
    ],
  });
  const laser = world.addKind({ beam: {} });
  const hash = world.hash();
  for (const kind of [whole, laser]) world.setKind(kind, world.readKind(kind));
  assert.equal(world.hash(), hash);
  assert.equal(world.readKind(laser).beam.length, 1000);

  world.updateKind(whole, { wave: { amplitude: 4 } });
  const { wave, tracks, triggers, beam, steering } = world.readKind(whole);
  assert.deepEqual(
    [wave.amplitude, wave.frequency, tracks.radius[1].value, beam, steering.leads],
    [4, 3, 3, undefined, true],
  );
  assert.deepEqual(
    triggers.map(({ on, ends, volley }) => [on, ends, volley?.speed]),
    [
      [["hit", "shot-down"], true, 7],
      [[], false, undefined],
    ],
  );
});

test("an error names the field at fault", () => {
  const world = new arc.World();
  const hit = { on: "hit" };
  const kinds = [
    [{ orbit: { radius: -1 } }, "negative-radius", /: orbit\.radius: /],
    [{ radius: -1, orbit: {} }, "negative-radius", /: radius: /],
    [{ wave: { frequency: 1e6 } }, "out-of-range", /: wave\.frequency: /],
    [{ beam: { warning: -1 } }, "negative-value", /: beam\.warning: /],
    [{ tracks: { turn: [{ time: 1 }, {}] } }, "keys-out-of-order", /: tracks\.turn: /],
    [{ triggers: [{ ends: true }] }, "conflict", /: triggers\[0\]: on: /],
    [
      { triggers: [hit, { ...hit, burstRadius: -1 }, hit] },
      "negative-radius",
      /: triggers\[1\]: burstRadius: /,
    ],
    [
      { ...weightless, triggers: [hit, hit, { on: "apex" }] },
      "conflict",
      /: triggers\[2\]: gravity: /,
    ],
    [{ radius: -1, triggers: [hit] }, "negative-radius", /kind: radius: /],
    [
      { motion: { fields: [{ radius: 1 }, { radius: -1 }] }, triggers: [hit] },
      "negative-radius",
      /: fields\[1\]: radius: /,
    ],
    [{ triggers: [hit, { when: "hit" }] }, "unknown-option", /^triggers\[1\] has no option "when"/],
    [
      { triggers: [{ on: "impact" }] },
      "unknown-option",
      /^triggers\[0\]: on must be one of "hit", /,
    ],
    [
      { triggers: [{ on: "hit", ends: 1 }] },
      "wrong-type",
      /^triggers\[0\]: ends must be true or false/,
    ],
    [
      { triggers: [hit, { on: "hit", kind: 9 }] },
      "unknown-kind",
      /: triggers\[1\]: kind: .*no such kind/,
    ],
    [{ steering: { leads: true } }, "conflict", /: homingRate: /],
    [{ beam: {}, tail: 1 }, "conflict", /: tail: /],
  ];
  for (const [kind, cause, message] of kinds) refused(() => world.addKind(kind), cause, message);
  refused(() => new arc.World({ wraps: 1 }), "unknown-option", /^wraps must be one of "x"/);
  const plain = world.addKind({});
  refused(() => world.readStrokes(plain), "not-a-line");
  refused(() => world.predict({ children: 1 }), "wrong-type", /^children/);
  refused(() => world.release(12345), "stale-id");
});
