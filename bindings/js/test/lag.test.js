import assert from "node:assert/strict";
import { test } from "node:test";
import * as arc from "arcshot";
import { near, refused, vec } from "./support/checks.js";

await arc.load();
const motion = { gravity: vec(0, 0) };

test("a late cast and a late shot hit the runner where he was", () => {
  const world = new arc.World();
  const runner = world.scene.add({ position: vec(30, 0), layer: 1 });
  world.keepHistory(2, 0.25);
  for (let step = 1; step <= 10; step++) {
    world.scene.move(runner, { position: vec(30, step) });
    world.step(0.02);
  }
  const ray = { from: vec(0, 5), to: vec(60, 5) };
  assert.equal(world.scene.cast(ray), undefined);
  assert.equal(world.scene.castPast(0.1, ray).collider, runner);
  refused(() => world.scene.castPast(0.3, ray), "too-old");

  const launch = { position: ray.from, velocity: vec(30000, 0) };
  const id = world.spawn(world.addKind({ motion }), launch, { lag: 0.1 });
  refused(() => world.update(id, { lag: 0.2 }), "unknown-option");
  world.step(0.02);
  assert.equal(world.events().at(0).collider, runner);
});

test("a shot leaves its muzzle, bounces in silence and ends at its range", () => {
  const world = new arc.World();
  world.scene.add({ position: vec(3, 0), normal: vec(-1, 0) });
  const kind = world.addKind({ responses: "bounce", range: 5, muted: "bounce", motion });
  const id = world.spawn(kind, { position: vec(0, 0), velocity: vec(4, 0) }, { muzzle: vec(1, 0) });
  world.step(1);
  assert.equal(world.events().length, 0);
  near(world.read(id).distance, 4, 1e-5);
  world.step(1);
  near(world.events().at(0).position.x, 0, 1e-5);
  near(world.eventDetails(0).age, 1.25, 1e-5);
  assert.deepEqual(world.readKind(kind).muted, ["bounce"]);
  refused(() => world.addKind({ muted: ["bang"] }), "unknown-option");
});
