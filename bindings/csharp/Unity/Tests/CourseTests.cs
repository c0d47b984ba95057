using System;
using System.Linq;
using Arcshot.Components;
using UnityEngine;
using static Arcshot.Tests.Expect;
using static Arcshot.Tests.Fixture;

namespace Arcshot.Tests
{
    // Waves and tracks. A frame is 0.02 s.
    public static class CourseTests
    {
        private static AnimationCurve Level(float value) => new AnimationCurve(new Keyframe(0, value, 0, 0));

        private static Projectile After(int frames, ArcWorld world, ulong id)
        {
            Player.Run(frames);
            True(world.World.TryRead(id, out Projectile now));
            return now;
        }

        private static Projectile Fly(int frames, ArcWorld world, Vector3 velocity) => After(frames, world, world.World.Spawn(0, V(0, 0), velocity));

        public static void AWaveSwingsLevelIn3DAndInThePlaneIn2D()
        {
            foreach (bool is2D in new[] { false, true })
            {
                ArcWorld world = MakeWorld(is2D);
                ArcWave wave = Under<ArcWave>(world);
                (wave.amplitude, wave.frequency) = (3, 0.5f);
                Close(is2D ? V(5, 3) : V(5, 0, -3), Fly(25, world, V(10, 0)).Position);
                wave.enabled = false;
                Close(V(5, 0), Fly(25, world, V(10, 0)).Position);
                Player.Reset();
            }
        }

        public static void APreviewFollowsAWaveToWhereItHits()
        {
            ArcWorld world = MakeWorld();
            ArcWave wave = Under<ArcWave>(world);
            (wave.amplitude, wave.frequency) = (2, 1);
            Make<BoxCollider>(V(0, 0, 13)).size = V(20, 20, 1);
            ArcBouncePreview preview = Make<LineRenderer>().gameObject.AddComponent<ArcBouncePreview>();
            preview.world = world;
            var events = Listen(world);
            world.World.Spawn(0, default, preview.Velocity);
            Player.Run(99);
            Equal(LegEnd.Hit, preview.Preview.Legs[^1].End);
            Close(events[0].Position, preview.Preview.Points[^1]);
            True(events[0].Position.x is > 1.5f or < -1.5f, "a quarter of a wave past its start");
        }

        public static void AWaveBraidsAndCorkscrews()
        {
            ArcWorld world = MakeWorld();
            ArcWave wave = Under<ArcWave>(world);
            (wave.frequency, wave.helix, wave.phaseStep) = (0.5f, 2, 180);
            var ids = new ulong[2];
            world.World.Spawn(0, new[] { new Launch(default, V(0, 0, 10)), new Launch(default, V(0, 0, 10)) }, ids);
            Close(V(1, 0, 5), After(25, world, ids[0]).Position);
            Close(V(-1, 0, 5), After(0, world, ids[1]).Position);
            Equal(2f, world.World.ReadKind(0).Wave.Value.Helix);
        }

        public static void ASpeedTrackFollowsItsCurveAndItsEdits()
        {
            ArcWorld world = MakeWorld();
            ArcTracks tracks = Under<ArcTracks>(world);
            tracks.speed = new AnimationCurve(new Keyframe(0, 1, 7, -1), new Keyframe(2, -1, -1, 7));
            ulong id = world.World.Spawn(0, V(0, 0), V(10, 0));
            Close(V(5, 0), After(50, world, id).Position, 0.01f);
            Close(V(0, 0), After(50, world, id).Position, 0.01f);
            tracks.speed.keys = new[] { new Keyframe(0, 1, 7, -1), new Keyframe(2, -3, -1, 7) };
            Close(V(-30, 0), After(2, world, id).Velocity);
            Action frames = () => Player.Run(5);
            frames();
            Equal(0, BytesAllocatedBy(frames));
            tracks.enabled = false;
            True(world.World.ReadKind(0).Tracks == null);
        }

        public static void ATurnTrackIsInDegreesAboutUpWithOrWithoutGuidance()
        {
            for (int i = 0; i < 4; i++)
            {
                ArcWorld world = MakeWorld(is2D: i == 0);
                if (i == 2)
                {
                    Under<ArcGuidance>(world);
                }
                Under<ArcTracks>(world).turn = new AnimationCurve(new Keyframe(0, 0, 180, 180), new Keyframe(1, 180, 180, 180));
                if (i == 3)
                {
                    Under<ArcGuidance>(world);
                }
                Close(i == 0 ? V(0, 10) : V(0, 0, -10), Fly(50, world, V(10, 0)).Velocity, 0.02f);
                Player.Reset();
            }
        }

        public static void ARadiusTrackReachesWhatTheKindWouldMiss()
        {
            ArcWorld world = MakeWorld();
            Make<SphereCollider>(V(0, 2));
            Equal(0, Shoot(world).Count);
            Under<ArcTracks>(world).radius = Level(2);
            Equal(WorldEventType.Hit, Shoot(world).Single().Type);
        }

        public static void AConstantTangentIsAStep()
        {
            const float Flat = float.PositiveInfinity;
            ArcWorld world = MakeWorld();
            AnimationCurve curve = Under<ArcTracks>(world).speed =
                new AnimationCurve(new Keyframe(0, 1, Flat, Flat), new Keyframe(0.5f, 3, 4, 4), new Keyframe(1, 2, Flat, 0), new Keyframe(2, 4, 0, Flat));
            ulong id = world.World.Spawn(0, V(0, 0), V(1, 0));
            for (int frames = 15; frames < 120; frames += 20)
            {
                Near(curve.Evaluate(0.02f * frames), After(Math.Min(frames, 20), world, id).Velocity.x, 0.04);
            }
        }

        public static void ACurveThatNoTrackCanFollowIsRefused()
        {
            (string Words, AnimationCurve Curve)[] faults =
            {
                ("weighted", new AnimationCurve(new Keyframe { weightedMode = WeightedMode.Out }, new Keyframe(1, 1, 0, 0))),
                ("repeats", new AnimationCurve(default(Keyframe)) { postWrapMode = WrapMode.Loop }),
                ("repeats", new AnimationCurve(default(Keyframe)) { preWrapMode = WrapMode.PingPong }),
                ("more than 16", new AnimationCurve(Enumerable.Range(0, 17).Select(i => new Keyframe(i, 1, 0, 0)).ToArray())),
            };
            foreach ((string words, AnimationCurve curve) in faults)
            {
                ArcWorld world = MakeWorld();
                ArcTracks tracks = Under<ArcTracks>(world);
                tracks.speed = Level(2);
                Close(V(2, 0), Fly(2, world, V(1, 0)).Velocity);
                tracks.radius = curve;
                True(tracks.Warnings().Single().Contains(words));
                Close(V(1, 0), Fly(2, world, V(1, 0)).Velocity);
                LoggedOnce(words);
                Player.Reset();
            }
        }
    }
}
