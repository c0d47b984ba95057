import assert from "node:assert/strict";
import { test } from "node:test";
import * as arc from "arcshot";
import { near, refused, vec } from "./support/checks.js";

await arc.load();

test("a round passes the shooter's group, and slows in a wall", () => {
  const world = new arc.World();
  const { scene } = world;
  const material = scene.addMaterial({ strength: 5 });
  scene.setMaterial(material, { strength: 2e6 });
  assert.equal(scene.readMaterial(material).strength, 2e6);
  scene.add({ position: vec(1, 0), group: 3 });
  const wall = scene.add({ position: vec(4, 0), halfExtents: vec(0.1, 1, 1), material });
  assert.equal(scene.materialAt(wall), material);
  assert.equal(scene.castIgnoring(3, { from: vec(0, 0), to: vec(9, 0) }).collider, wall);

  const motion = { gravity: vec(0, 0) };
  const kind = world.addKind({ responses: "penetrate", power: 2, motion });
  world.spawn(kind, { position: vec(0, 0), velocity: vec(800, 0) }, { ignore: 3 });
  world.step(1 / 60);
  const events = [...world.events()];
  assert.deepEqual(
    events.map(({ type }) => type),
    ["hit", "exited"],
  );
  near(events[1].thickness, 0.2, 1e-5);
  const legs = world.trace(kind, { velocity: vec(800, 0), ignore: 3, time: 1 });
  assert.equal(legs.at(1).end, "exited");
  near(legs.at(1).velocity.x, 663.325, 1e-2);
  refused(() => scene.add({ material: 2 }), "unknown-material");
});

test("each part of a geometry keeps its own material", () => {
  const scene = new arc.Scene({ dimensions: 2 });
  const materials = [scene.addMaterial({}), scene.addMaterial({})];
  const tiles = { type: "tiles", columns: 2, rows: 1, cells: [1, 256], materials };
  const wall = scene.add({ geometry: scene.addGeometry(tiles) });
  assert.deepEqual([scene.materialAt(wall, 0), scene.materialAt(wall, 1)], [1, 2]);
  assert.ok(scene.isSolid(wall, 1, 0));
});

test("a splash lists a group once, and a solid has an inside", () => {
  const scene = new arc.Scene();
  const points = [vec(-1, -1, -1), vec(3, -1, -1), vec(-1, 3, -1), vec(-1, -1, 3)];
  const hull = scene.addGeometry({ type: "hull", points, materials: [scene.addMaterial({})] });
  const rock = scene.add({ geometry: hull, group: 1 });
  const drum = scene.add({ shape: "cylinder", position: vec(3, 0), group: 1, oneWay: true });
  assert.deepEqual([scene.read(drum).oneWay, scene.materialAt(rock)], [true, 1]);
  const copy = scene.add({ group: 1, scenery: true, position: vec(5, 0) });
  assert.equal(scene.read(copy).scenery, true);
  const reached = scene.splash({ centre: vec(0, 0), radius: 9 });
  assert.deepEqual([reached.length, reached.at(0).collider, reached.at(0).distance], [1, rock, 0]);
  const open = { type: "solid-mesh", points, indices: [0, 1, 2] };
  refused(() => scene.addGeometry(open), "not-closed");
});
