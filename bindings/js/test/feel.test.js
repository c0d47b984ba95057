import assert from "node:assert/strict";
import { test } from "node:test";
import * as arc from "arcshot";
import { near, refused, vec } from "./support/checks.js";

await arc.load();

test("an undamped spring follows a cosine, alone and in a batch", () => {
  const spring = new arc.Spring({ position: { x: 1, y: 2 }, frequency: 1, ratio: 0 });
  spring.retarget({ x: 0, y: 0 });
  spring.step(1 / 6);
  near(spring.position, vec(0.5, 1));
  assert.deepEqual([spring.resting, spring.timeToRest()], [false, Infinity]);

  const of = (value) => new Float32Array(37).fill(value);
  const springs = {
    positions: of(1),
    velocities: of(0),
    targets: of(0),
    frequencies: of(1),
    ratios: of(0),
  };
  arc.stepSprings(springs, 1 / 6);
  near([springs.positions, springs.velocities], [of(0.5), of(-Math.PI * Math.sqrt(3))], 1e-3);

  // Undamped, it falls behind a steady target by speed sin(w t) / w.
  const chasing = { ...springs, positions: of(0), velocities: of(0), targets: of(1) };
  arc.followSprings(chasing, of(0), 0.25);
  near(chasing.positions, of(1 - 2 / Math.PI), 1e-3);
});

test("each way to give a feel", () => {
  const spring = new arc.Spring({ stiffness: 9, damping: 2 });
  near([spring.stiffness, spring.damping], [9, 2]);
  spring.tune({ duration: 2 * Math.PI });
  near([spring.stiffness, spring.damping], [1, 2]);
  spring.tune({ halfLife: Math.LN2, ratio: 0.5 });
  near([spring.stiffness, spring.damping], [4, 2]);
  spring.tune({ ease: 1 });
  spring.retarget(8);
  spring.step(2);
  near(spring.value, 6);
  refused(
    () => spring.tune({ ease: 1, ratio: 1 }),
    "unknown-option",
    /by ease has no option "ratio"/,
  );
});

test("a dragged spring is let go, and a baked track follows it", () => {
  const spring = new arc.Spring();
  spring.setRestDistance(1e-3);
  spring.hold(2, 0.1);
  spring.release(0);
  spring.nudge(3);
  near([spring.value, spring.velocity.x], [2, 3]);
  const track = arc.Track.bake(spring);
  spring.step(0.3);
  near(track.sample(0.3), spring.value, 1e-3);
  spring.step(spring.timeToRest() + 1e-6);
  assert.ok(spring.resting);
  near(
    new arc.Track([
      { time: 0, value: 0 },
      { time: 2, value: 4 },
    ]).sample(3, "loop"),
    2,
  );
});

test("a joint pulls a body to its length", () => {
  const anchor = { position: { x: 0, y: 0 }, velocity: { x: 0, y: 0 }, mass: 0 };
  const bob = { position: { x: 5, y: 0 }, velocity: { x: 0, y: 0 }, mass: 1, sprite: "bob" };
  for (let step = 0; step < 600; step++)
    arc.stepJoint({ length: 2, ratio: 1 }, anchor, bob, 1 / 60);
  near([anchor.position.x, bob.position.x], [0, 2]);
});

test("a clock stops, slows and pauses", () => {
  const clock = new arc.Clock({ fixedStep: 0.125 });
  const after = (dt) => {
    clock.step(dt);
    return clock.game.dt;
  };
  clock.hitStop(0.25, 1);
  near([after(1), clock.game.steps, clock.read(1).dt], [0.75, 6, 1]);
  const slow = clock.slow({ scale: 0.5, duration: 9 });
  near(after(1), 0.5);
  assert.deepEqual([clock.cancel(slow), clock.cancel(slow)], [true, false]);
  clock.pause();
  near(after(1), 0);
  clock.resume();
  clock.setScale(2);
  near(after(1), 2);
});

test("a held shake lasts until it is stopped", () => {
  const shaker = new arc.Shaker({ seed: 5 });
  const id = shaker.start({ type: "held" });
  shaker.step(3.01);
  const { x } = shaker.position;
  assert.ok(x !== 0 && Math.abs(x) <= 1);
  shaker.setStrength(0.5);
  near(shaker.position.x, x / 2);
  assert.ok(shaker.stop(id));
  shaker.step(1);
  assert.deepEqual([shaker.position, shaker.active, shaker.stop(id)], [vec(0, 0), 0, false]);
});

test("a following spring lags by 2 v / omega, and a punch shows, at any frame rate", () => {
  for (const rate of [20, 25, 30, 50, 144, 240]) {
    const camera = new arc.Spring({ frequency: 3, ratio: 1 });
    for (let frame = 1; frame <= 3 * rate; frame++) camera.follow((600 * frame) / rate, 1 / rate);
    near(1800 - camera.value, 1200 / (6 * Math.PI), 1e-9);

    const shaker = new arc.Shaker();
    for (let i = 0; i < arc.MAX_SHAKES; i++) shaker.start({ position: vec(0, 1) });
    shaker.start({ type: "punch", position: vec(30, 0) });
    shaker.step(1 / rate);
    near(shaker.position.x, 30 * (1 - 2 / rate) ** 2, 1e-4);
  }
});

test("a teleport stands beside a step, and on a grating", () => {
  const scene = new arc.Scene();
  for (const x of [-0.025, 0.025]) {
    scene.add({ position: vec(x, -0.005), halfExtents: vec(0.005, 0.005, 1) });
  }
  scene.add({ position: vec(0.6, 0), halfExtents: vec(0.5, 0.17, 1) });
  const down = { from: vec(0, 1), direction: vec(0, -1), bodyRadius: 0.3 };
  assert.deepEqual(
    [{}, { stepHeight: 0 }, { width: 0 }].map((own) => scene.teleport({ ...down, ...own }).verdict),
    ["valid", "no-head-room", "no-ground"],
  );
});

test("a mesh moves as its clusters' poses do", () => {
  const effects = [{ type: "jitter", seed: 4 }];
  const mesh = {
    stride: 12,
    rest: new Float32Array(24),
    vertices: new Float32Array(24).fill(7),
    clusters: [3, 9],
  };
  arc.animateText(effects, 1, mesh);
  const { x, y } = arc.poseText(effects, 1, 9);
  near([Math.hypot(x, y), mesh.vertices.slice(21)], [1.5, [x, y, 7]]);
  refused(() => arc.animateText(effects, 1, { ...mesh, clusters: [3] }), "buffer-too-small");
});
