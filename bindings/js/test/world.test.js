import assert from "node:assert/strict";
import { test } from "node:test";
import * as arc from "arcshot";
import { near, refused, vec } from "./support/checks.js";

await arc.load();
const motion = { gravity: vec(0, 0) };
const east = { position: vec(0, 0), velocity: vec(10, 0) };

function range(kind = {}, options = {}) {
  const world = new arc.World(options);
  const wall = world.scene.add({
    shape: "plane",
    position: vec(5, 0),
    normal: vec(-1, 0),
    user: 3,
  });
  world.addKind({ motion, ...kind });
  return { world, wall };
}

test("many areas are searched and cleared at once", () => {
  const world = new arc.World();
  const ids = new Float64Array(3);
  const positions = [0, 0, 0, 1, 0, 0, 9, 0, 0];
  world.spawnMany(world.addKind(), { positions, velocities: Array(9).fill(0) }, undefined, ids);
  const areas = { centres: [9, 0, 0, 0, 0, 0, 1, 0, 0], radii: [1, 2, 0.5] };
  const [found, counts] = [new Float64Array(4), new Uint32Array(3)];
  assert.equal(world.findMany(areas, found, counts), 4);
  assert.deepEqual([...found, ...counts], [ids[2], ids[0], ids[1], ids[1], 1, 2, 1]);
  assert.equal(world.findMany({ centres: [{ x: 0, y: 0 }], radius: 3 }), 2);
  assert.throws(() => world.clearMany({ ...areas, radius: 1 }), /`radius` or `radii`/);
  assert.throws(() => world.clearMany({ ...areas, radii: [1] }), /radii holds 1/);
  assert.deepEqual([world.clearMany(areas, counts), ...counts, world.count()], [3, 1, 2, 0, 0]);
  world.dispose();
});

test("a hit comes back with plain numbers for its ids", () => {
  const { world, wall } = range();
  const id = world.spawn(0, { ...east, user: 2 ** 45 + 1 });
  const ghost = world.predict({ launch: east, dt: 0.2, settings: { radius: 2 } });
  world.step(1);
  const [hit, ...others] = world.events();
  assert.deepEqual(
    [
      hit.type,
      hit.ended,
      hit.projectile,
      hit.collider,
      hit.projectileUser,
      hit.colliderUser,
      others,
    ],
    ["hit", true, id, wall, 2 ** 45 + 1, 3, []],
  );
  near(
    [hit.time, ghost.events.at(0).time, ghost.positions.count, ghost.positions.array[0]],
    [0.5, 0.3, 1, 2],
  );
  assert.equal(world.read(id), undefined);
});

test("batches are spawned, read, changed, found and removed", () => {
  const { world } = range();
  const ids = new Float64Array(3);
  const positions = new Float32Array([0, 0, 0, 0, 1, 0, 0, 2, 0, 9, 9, 9]);
  world.spawnMany(
    0,
    { positions, velocities: new Float32Array(9), users: [7, 8, 9], count: 3 },
    undefined,
    ids,
  );
  world.redirect(ids[0], vec(1, 0));
  world.redirectMany([ids[1]], [2, 0, 0]);
  world.set(ids[1], { timeScale: 0.25 });
  world.step(1);
  const read = [...world.readMany(ids)].map(({ position, user }) => [position.x, user]);
  assert.deepEqual(read, [
    [1, 7],
    [0.5, 8],
    [0, 9],
  ]);

  const found = new Float64Array(1);
  assert.deepEqual(
    [world.find({ radius: 1.5 }, found), found[0], world.find({ radius: 9 })],
    [2, ids[0], 3],
  );
  world.remove(ids[0]);
  assert.deepEqual([world.clear({ radius: 1.5 }), world.count(0)], [1, 1]);
  world.setKind(0, { motion, lifetime: 0.5 });
  world.step(1);
  assert.equal(world.events().at(0).type, "expired");
});

test("a target point alone makes a projectile home", () => {
  const { world } = range({ steering: { homingRate: 50 } });
  const id = world.spawn(0, east, { targetPoint: vec(0, 99) });
  for (let step = 0; step < 20; step++) world.step(0.01);
  near(world.read(id).velocity, vec(0, 10), 0.1);
});

test("instances leave the rest of a buffer alone", () => {
  const { world } = range();
  world.spawnMany(0, [east, { ...east, position: vec(1, 2) }]);
  const buffer = new Float32Array(12).fill(7);
  assert.equal(world.writeInstances(0, { stride: 12, components: 2 }, buffer.subarray(1)), 2);
  assert.deepEqual([...buffer], [7, 0, 0, 7, 1, 2, 7, 7, 7, 7, 7, 7]);
  world.writeInstances(0, { stride: 16, components: 2, headingOffset: 8 }, buffer);
  assert.deepEqual([...buffer], [0, 0, 1, 0, 1, 2, 1, 0, 7, 7, 7, 7]);
  refused(
    () => world.writeInstances(0, {}, new Float32Array(5)),
    "buffer-too-small",
    /holds 1 .* needs 2/,
  );
});

test("events past the limit are counted", () => {
  const { world } = range({}, { maxEvents: 2 });
  world.spawnMany(0, Array(5).fill(east));
  world.step(1);
  assert.deepEqual([world.events().length, world.droppedEvents, world.count()], [2, 3, 0]);
});

test("a step asks the game's own physics", () => {
  const { world } = range({ responses: "bounce" });
  const id = world.spawn(0, east);
  world.step(1, ({ segment: { from, to } }) => {
    if (from.x < 2 && to.x > 2)
      return { fraction: (2 - from.x) / (to.x - from.x), normal: vec(-1, 0), collider: 44 };
  });
  assert.equal(world.events().at(0).colliderUser, 44);
  near(world.read(id).position.x, -6, 1e-2);
});

test("a caster that asks what to leave out finds a sensor inside three others", () => {
  const world = new arc.World();
  world.spawn(world.addKind({ motion, responses: "sense" }), east);
  const entries = [1, 2, 3, 4]; // each reaches from there past the end of the step
  world.step(1, (cast) => {
    const { from, to } = cast.segment;
    const x = entries.find((key) => key < to.x && !world.leavesOut(cast, key));
    const fraction = Math.max(x - from.x, 0) / (to.x - from.x);
    return x && { fraction, normal: vec(-1, 0), collider: x };
  });
  assert.deepEqual(
    [...world.events()].map((event) => event.colliderUser),
    entries,
  );
});

test("a rollback through one buffer", () => {
  const { world } = range();
  world.spawn(0, east);
  const [hash, tiny, buffer] = [world.hash(), new Uint8Array(8), new Uint8Array(9999)];
  const length = world.saveInto(buffer);
  assert.deepEqual([world.saveInto(tiny), tiny], [length, new Uint8Array(8)]);
  world.step(1);
  assert.notEqual(world.hash(), hash);
  world.restore(buffer, length);
  assert.equal(world.hash(), hash);
});

test("an emitter fires volleys where it is told", () => {
  const { world } = range();
  const volley = { speed: 2, levels: [{ shape: "ring", count: 4 }] };
  const launches = arc.volleyLaunches({ ...volley, from: vec(0, 0), heading: vec(1, 0) });
  near(
    [...launches].map(({ velocity }) => velocity),
    [vec(2, 0), vec(0, 2), vec(-2, 0), vec(0, -2)],
  );

  const id = world.emitters.start({ volley: { speed: 2 }, interval: 9 });
  world.emitters.move(id, vec(1, 1));
  world.emitters.turn(id, vec(0, 1));
  world.emitters.aim(id, vec(3, 3));
  world.step(0.5);
  const position = new Float32Array(3);
  world.writeInstances(0, {}, position);
  near([position, world.emitters.read(id)], [[1, 2, 0], { fired: 1, target: vec(3, 3) }]);
  world.emitters.stop(id, "bullets");
  assert.deepEqual([world.count(), world.emitters.read(id)], [0, undefined]);
});

const bulletml = (body) => `<bulletml>\n${body}\n</bulletml>`;

test("BulletML runs, and its snapshot needs the pattern", () => {
  const pattern = new arc.Pattern(
    bulletml(`<bullet label="弾"/><action label="go"><repeat><times>10*$rank</times>
      <action><fire><bulletRef label="弾"/></fire></action></repeat><wait>99</wait><vanish/></action>`),
  );
  assert.deepEqual([pattern.bulletLabels, pattern.actionLabels], [["弾"], ["go"]]);
  const { world } = range();
  const id = world.emitters.startPattern(pattern, {
    action: "go",
    kinds: [world.addKind({ motion })],
  });
  world.emitters.setRank(id, 1);
  world.step(1 / 30);
  assert.deepEqual([world.count(0), world.count(1), world.emitters.faults()], [0, 10, []]);

  const other = new arc.World();
  refused(() => other.restore(world.save()), "missing-data");
  other.emitters.addPattern(pattern);
  pattern.dispose();
  other.restore(world.save().buffer);
  assert.equal(other.hash(), world.hash());
});

test("faults in BulletML have their line", () => {
  assert.throws(() => new arc.Pattern(bulletml('<action label="top"><wait>1+</wait></action>')), {
    name: "PatternError",
    cause: "bad-expression",
    line: 2,
  });
  const { world } = range();
  const endless =
    '<action label="top"><repeat><times>999999</times><action><fire><bullet/></fire></action></repeat></action>';
  world.emitters.startPattern(new arc.Pattern(bulletml(endless)), { maxWork: 100 });
  world.step(1 / 30);
  const [{ cause }] = world.emitters.faults();
  assert.deepEqual([cause.status, cause.line], ["too-much-work", 2]);
});
