// Options are honoured or refused, and an error names its field.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as arc from "arcshot";
import { vec } from "./support/checks.js";

await arc.load();
const flat = { type: "heightfield", columns: 2, rows: 2, heights: [0, 0, 0, 0] };

test("a collider's shape follows from its fields", () => {
  const { scene } = new arc.World();
  const geometry = scene.addGeometry(flat);
  const given = [
    { geometry },
    { halfExtents: vec(1, 1) },
    { normal: vec(1, 0) },
    { a: vec(1, 0) },
    {},
  ];
  assert.deepEqual(
    given.map((options) => scene.read(scene.add(options)).shape),
    ["geometry", "box", "plane", "capsule", "sphere"],
  );
  assert.throws(() => scene.add({ shape: "box", geometry }), /geometry/);
});

test("a target turns homing or aiming on", () => {
  const world = new arc.World();
  const motion = { gravity: vec(0, 0) };
  const kind = world.addKind({ motion, steering: { homingRate: 3, targetPoint: vec(0, 100) } });
  const id = world.spawn(kind, { velocity: vec(10, 0) });
  world.emitters.start({ kind: world.addKind({ motion }), target: vec(0, -9), volleys: 1 });
  world.step(0.1);
  assert.ok(world.read(id).velocity.y > 2);
  assert.equal(world.find({ kind: 1, centre: vec(0, -50), halfExtents: vec(0.01, 49.99) }), 1);
});

test("an update changes only what it is given", () => {
  const world = new arc.World();
  const box = world.scene.add({ shape: "box", position: vec(50, 0) });
  const before = world.scene.read(box);
  world.scene.update(box, { layer: 2, user: undefined });
  assert.deepEqual(world.scene.read(box), { ...before, layer: 2 });
  world.scene.update(box, { geometry: world.scene.addGeometry(flat) });
  assert.equal(world.scene.read(box).shape, "geometry");
  world.scene.update(box, { shape: "sphere", radius: 2 });
  assert.equal(world.scene.read(box).radius, 2);

  const kind = world.addKind({ radius: 0.5, responses: "bounce", motion: { drag: 2 } });
  const expected = world.readKind(kind);
  world.updateKind(kind, { motion: { wind: vec(3, 0) }, responses: { 1: "sense" } });
  expected.motion.wind.x = 3;
  expected.responses[1] = "sense";
  assert.deepEqual(world.readKind(kind), expected);

  const id = world.spawn(kind, {}, { ignore: box, radius: 1 });
  world.update(id, { lifetime: 2, targetPoint: vec(1, 2) });
  const own = { ignore: box, lifetime: 2, radius: 1, target: 1, targetPoint: { x: 1, y: 2, z: 0 } };
  assert.deepEqual(world.readSettings(id), own);
  assert.throws(() => world.update(id, { lifetime: 9, timeScale: -1 }), /timeScale/);
  assert.throws(() => world.update(id, { age: 1 }), /age/);
  assert.deepEqual(world.readSettings(id), own);
});

test("a kind's trace refuses what the kind decides", () => {
  const world = new arc.World();
  assert.throws(() => world.trace(world.addKind(), { motion: { drag: 1 } }), /"motion"/);
});

test("the living can be told and removed", () => {
  const world = new arc.World();
  const kind = world.addKind();
  const [gone, alive] = [world.spawn(kind, {}), world.spawn(kind, {})];
  world.remove(gone);
  assert.deepEqual([world.isAlive(gone), world.isAlive(alive)], [false, true]);
  assert.deepEqual([world.removeAlive([gone, alive]), world.count()], [1, 0]);
  assert.deepEqual([world.scene.has(world.scene.add({})), world.scene.has(0)], [true, false]);
});

test("an error names the field", () => {
  const world = new arc.World();
  const calls = {
    restitution: () => world.addKind({ radius: 0.1, restitution: 1.2 }),
    homingRate: () => world.addKind({ steering: { homingRate: -1 } }),
    indices: () => world.scene.addGeometry({ type: "mesh", points: [0, 0, 0, 1, 0, 0, 0, 1, 0] }),
    layer: () => world.scene.addMany([{}, { layer: 32 }, {}]),
    hostSkin: () => new arc.World({ hostSkin: -1 }),
    angle: () => arc.aim({ to: vec(1, 0), angle: 3 }),
    "duration or bounce": () => new arc.Spring({ duration: 1, bounce: 2 }),
  };
  for (const [field, call] of Object.entries(calls))
    assert.throws(call, new RegExp(`: ${field}: `));
});
