import assert from "node:assert/strict";
import { test } from "node:test";
import * as arc from "arcshot";
import * as lean from "arcshot/lean";
import { near, refused, vec } from "./support/checks.js";

await arc.load();
await lean.load();

function rangeWithAShot(x) {
  const world = new arc.World();
  const kind = world.addKind({ motion: { gravity: vec(0, 0) } });
  world.spawn(kind, { position: vec(x, 0), velocity: vec(60, 0), user: 2 ** 40 });
  return world;
}

test("a shift moves a world, or a scene that stands alone", () => {
  const world = rangeWithAShot(4096);
  world.shift(vec(-4096, 1));
  assert.deepEqual(world.read(world.findUser(2 ** 40)).position, vec(0, 1));
  refused(() => world.scene.shift(vec(1, 0)), "owned-by-world");

  const scene = new arc.Scene();
  const ball = scene.add({ position: vec(1, 0) });
  scene.shift(vec(1, 2, 3));
  assert.deepEqual(scene.read(ball).position, vec(2, 2, 3));
});

test("a replica takes over a predicted shot, and catches up", () => {
  const [server, client] = [rangeWithAShot(0), rangeWithAShot(0.5)];
  const real = server.findUser(2 ** 40, 0);
  const packet = server.writeReplicas(real);
  assert.equal(packet.length, 64);
  const ids = client.applyReplicas(packet.buffer, "replace");
  client.catchUp(ids, 1 / 60, 3);
  for (let step = 0; step < 3; step++) server.step(1 / 60);
  assert.equal(client.count(), 1);
  assert.deepEqual(client.writeReplicas(ids), server.writeReplicas(real));
  near(client.read(ids[0]).position.x, 3, 1e-5);

  assert.equal(client.applyReplicas(server.writeReplicas(Array(99).fill(real))).length, 99);
  assert.deepEqual([client.count(), client.findUser(5)], [100, 0]);
  refused(() => client.applyReplicas(packet.subarray(0, 63)), "cut-short");
  refused(() => client.applyReplicas(server.save()), "not-replicas");
});

test("edited heights roll back from a snapshot of changes", () => {
  const world = new lean.World();
  const { scene } = world;
  const level = { type: "heightfield", columns: 2, rows: 2, heights: [1, 2, 3, 4] };
  const ground = scene.add({ geometry: scene.addGeometry(level) });
  const heights = () => [...scene.readHeights(ground, 0, 0, 2, new Float32Array(4))];
  refused(() => world.saveChanges(), "no-baseline");
  world.step(1 / 60);
  world.setBaseline();
  const buffer = new Uint8Array(1024);
  const length = world.saveChangesInto(buffer);
  assert.deepEqual(buffer.slice(0, length), world.saveChanges());
  assert.ok(length < world.save().length);

  scene.setHeights(ground, 1, 0, 1, [-2, -4]);
  assert.deepEqual(heights(), [1, -2, 3, -4]);
  world.restore(buffer, length);
  assert.deepEqual(heights(), [1, 2, 3, 4]);
  refused(() => scene.setHeights(ground, 1, 0, 2, [0, 0]), "out-of-range");
});
