import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as arc from "arcshot";
import { refused, vec } from "./support/checks.js";

const launch = { position: vec(0, 5), velocity: vec(1, 0) };
const bulletml = '<bulletml><action label="top"><wait>1</wait></action></bulletml>';

function busyWorld() {
  const world = new arc.World();
  world.scene.add({ shape: "plane" });
  world.spawn(world.addKind({ responses: "bounce" }), launch);
  return world;
}

test("a call before loading, and a load that fails, say so", async () => {
  refused(() => new arc.World(), "not-loaded", /await load\(\)/);
  refused(() => new arc.Spring(), "not-loaded");
  const missing = new URL("missing.wasm", import.meta.url);
  await assert.rejects(arc.load({ wasm: missing }), {
    cause: "cannot-load",
    message: /missing\.wasm/,
  });
  await assert.rejects(arc.load({ wasm: new Uint8Array(9) }), { cause: "cannot-load" });
  const ours = readFileSync(new URL("../dist/arcshot-scalar.wasm", import.meta.url), "latin1");
  const ofAnotherBuild = Buffer.from(ours.replace(/heap_[0-9a-f]{8}/, "heap_00000000"), "latin1");
  await assert.rejects(arc.load({ wasm: ofAnotherBuild }), { message: /of this build/ });
  await Promise.all([arc.load(), arc.load()]);
  assert.equal(new arc.World().count(), 0);
});

test("a bad argument is named, and changes nothing", () => {
  const world = busyWorld();
  const hash = world.hash();
  const cases = [
    [() => world.step(Number.NaN), "not-a-number", /dt must be a finite number, not NaN/],
    [() => world.step("1"), "wrong-type", /dt .* not "1"/],
    [() => world.step(-1), "negative-step", /Cannot step: the time step is negative/],
    [() => world.spawn(7, launch), "unknown-kind", /no such kind/],
    [() => world.spawn(0.5, launch), "out-of-range", /kind must be a whole number/],
    [() => world.spawn(0, { position: [1, 2] }), "wrong-type", /position\.x/],
    [() => world.spawn(0, { ...launch, user: 5n }), "wrong-type", /user .* BigInt/],
    [() => world.spawn(0, { ...launch, user: 2 ** 53 }), "out-of-range", /user/],
    [() => world.spawnMany(0, [launch, { velocity: vec(1, Infinity) }]), "infinite", /velocity\.y/],
    [
      () => world.spawnMany(0, { positions: [0, 0, 0], velocities: [] }),
      "buffer-too-small",
      /velocities/,
    ],
    [
      () => world.spawnMany(0, { positions: [], velocities: [], count: 4e9 }),
      "buffer-too-small",
      /positions/,
    ],
    [
      () => world.spawnMany(0, [launch], undefined, new Uint32Array(1)),
      "wrong-type",
      /Float64Array/,
    ],
    [() => world.addKind({ raduis: 1 }), "unknown-option", /no option "raduis"; it has radius/],
    [() => world.addKind({ radius: -1 }), "negative-radius", /radius/],
    [() => world.addKind({ responses: { 32: "stop" } }), "out-of-range", /0 to 31/],
    [() => world.scene.add({ shape: "cube" }), "unknown-option", /one of "sphere", "box"/],
    [() => world.remove(12345), "stale-id", /names nothing/],
    [() => world.restore(world.save().slice(0, -9)), "cut-short", /cut short/],
    [() => world.restore("text"), "wrong-type", /typed array/],
    [() => arc.aim({ speed: 1, time: 1 }), "wrong-type", /exactly one/],
    [() => new arc.PathPool({ capacity: 4e9 }), "out-of-memory", /no room/],
  ];
  for (const [call, cause, message] of cases) refused(call, cause, message);
  assert.equal(world.hash(), hash);
});

/** Every public method and getter, as a function of its arguments. */
function membersOf(object) {
  const internal = ["constructor", "takeBack", "free", "show"];
  return Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(object)))
    .filter(([name]) => !internal.includes(name) && name !== "dispose")
    .map(([name, { value, get }]) => [name, (value ?? get).bind(object)]);
}

test("everything on a disposed object throws, and its neighbours go on", () => {
  const [world, twin, bystander] = [busyWorld(), busyWorld(), busyWorld()];
  const [scene, pattern] = [new arc.Scene(), new arc.Pattern(bulletml)];
  twin.scene.dispose();
  for (const owned of [world, scene, pattern]) {
    owned.dispose();
    owned[Symbol.dispose]();
    assert.ok(owned.disposed);
  }
  for (const object of [world, world.scene, world.emitters, scene]) {
    for (const [, call] of membersOf(object))
      refused(() => call([]), "disposed", /has been disposed/);
  }
  refused(() => twin.emitters.startPattern(pattern), "disposed", /This Pattern/);
  busyWorld().step(9);
  twin.step(2);
  bystander.step(2);
  assert.equal(twin.hash(), bystander.hash());
});

test("nonsense given to any call throws an ArcshotError or nothing, and harms no other object", () => {
  const bystander = busyWorld();
  const snapshot = bystander.save();
  const nonsense = () => [
    undefined,
    null,
    0,
    1,
    -1,
    0.5,
    2 ** 32 - 1,
    Number.NaN,
    "x",
    5n,
    true,
    {},
    [],
    [null],
    vec(1, 2),
    structuredClone(launch),
    new Float32Array(3),
    new Uint8Array(5),
    new arc.List(),
    new arc.Floats(),
    () => 1,
  ];
  const world = busyWorld();
  const objects = [
    world,
    world.scene,
    world.emitters,
    new arc.Spring(),
    new arc.Clock(),
    new arc.Shaker(),
    new arc.Path(),
    new arc.PathPool({ capacity: 4 }),
    new arc.Track([{}]),
    new arc.HostScene(() => null),
  ];
  const exported = Object.entries(arc)
    .filter(([name, value]) => typeof value === "function" && !/^load$|Error$/.test(name))
    .map(([name, call]) => [name, /^[A-Z]/.test(name) ? (...given) => new call(...given) : call]);

  let seed = 1;
  const pick = () => {
    seed = (seed * 48271) % 0x7fffffff;
    const values = nonsense();
    return values[seed % values.length];
  };
  const others = new Set();
  for (const [name, call] of [...exported, ...objects.flatMap(membersOf)]) {
    for (let trial = 0; trial < 200; trial++) {
      try {
        call(...Array.from({ length: 1 + (trial % 4) }, pick))?.dispose?.();
      } catch (error) {
        if (!(error instanceof arc.ArcshotError)) others.add(`${name}: ${error}`);
      }
    }
  }
  assert.deepEqual([...others], []);
  assert.deepEqual(bystander.save(), snapshot);
  arc.selfCheck();
});

test("a caster that throws, edits or disposes leaves things whole", () => {
  const world = busyWorld();
  assert.throws(() => world.step(0.1, () => assert.fail("mine")), /mine/);
  refused(() => world.step(0.1, () => world.spawn(0, launch)), "busy");
  refused(() => world.step(0.1, () => ({ fraction: 2, normal: vec(0, 1) })), "out-of-range");
  world.step(0.1);
  assert.equal(world.count(), 1);
  refused(() => world.step(0.1, () => world.dispose()), "disposed");
  assert.match(busyWorld().hash(), /^[0-9a-f]{16}$/);
});
