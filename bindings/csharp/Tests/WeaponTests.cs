using System;
using System.Linq;
using System.Numerics;
using static Arcshot.Tests.Expect;
using static Arcshot.Tests.Support;

namespace Arcshot.Tests
{
    public static class WeaponTests
    {
        private static readonly MotionModel Still = new MotionModel { Gravity = Vector3.Zero };
        private static readonly Area Everywhere = new Area { Radius = 1e6f };

        private static World Flat() => new World(new WorldOptions { Dimensions = 2 });

        private static Volley Ring(int count, float speed) => new Volley { Speed = speed, [0] = new VolleyLevel(VolleyShape.Ring, count) };

        private static WorldEvent Only(World world, WorldEventType type) => world.Events.ToArray().Single(each => each.Type == type);

        private static Vector3 PlaceOf(World world, ulong id) => world.TryRead(id, out Projectile read) ? read.Position : V(float.NaN, 0);

        private static void Run(World world, int steps, double dt)
        {
            for (int step = 0; step < steps; step++)
            {
                world.Step(dt);
            }
        }

        public static void AClusterShellSplitsAsItsPredictionShows()
        {
            using World world = Flat();
            var motion = new MotionModel { Gravity = V(0, -10) };
            var split = new Trigger { On = Occasions.Apex, Ends = true, Kind = world.AddKind(new Kind { Motion = motion }), Volley = Ring(6, 3) };
            int shell = world.AddKind(new Kind { Motion = motion, Triggers = new[] { split } });
            var ghost = new Prediction { Kind = shell, Launch = new Launch(default, V(4, 10.5f)), Dt = 0.1, Steps = 20 };
            var children = new PredictedChild[6];
            var positions = new Vector3[7 * 20];
            Predicted result = world.Predict(ghost, positions, default, children);
            Equal((10, 6), (result.Steps, result.ChildCount));
            Throws<ArgumentException>(() => world.Predict(ghost, positions.AsSpan(1), default, children));

            world.Spawn(shell, default, V(4, 10.5f));
            Run(world, 20, 0.1);
            var shards = new Projectile[6];
            Equal((6, 6), (world.Collect(Everywhere, shards.AsSpan(1)), world.Count()));
            Equal((6, 0), (world.Collect(Everywhere, shards), world.Count()));
            for (int i = 0; i < 6; i++)
            {
                Near(1.05, children[i].Time);
                Close(V(4.2f, 5.5125f), children[i].Position);
                Equal(shards[i].Position, ghost.PathOfChild(positions, children, i)[^1]);
            }
        }

        public static void ARunawayTriggerRaisesAFault()
        {
            using var world = new World();
            var again = new Trigger { On = Occasions.Expiry, Kind = 0 };
            world.Spawn(world.AddKind(new Kind { Lifetime = 0.001, Triggers = new[] { again } }), V(0, 0), V(0, 0));
            world.Step(1);
            EmitterFault fault = world.FaultOf(Only(world, WorldEventType.Fault));
            Equal((0ul, Status.NestedTooDeep), (fault.Emitter, fault.Cause.Status));
        }

        public static void ABeamWarnsSweepsAndGivesItsStrokes()
        {
            using World world = Flat();
            ulong target = world.Scene.Add(new SceneCollider { Position = V(5, 5), Radius = 0.1f });
            int laser = world.AddKind(new Kind { Radius = 0.25f, [0] = Response.Pierce, Beam = new Beam { Length = 10, Warning = 0.5 } });
            ulong id = world.Spawn(laser, default, V(1, 0));
            world.Step(0.25);
            var strokes = new Stroke[4];
            Equal((1, 1), (world.WriteStrokes(laser, default), world.WriteStrokes(laser, strokes)));
            Equal((id, BeamPhase.Warning, false, 0.5f), (strokes[0].Projectile, strokes[0].Phase, strokes[0].Continues, strokes[0].Progress));
            Close(V(10, 0), strokes[0].To);

            world.Step(0.5);
            True(world.MoveBeam(id, direction: V(0, 1)));
            world.Step(0.01);
            Equal(target, Only(world, WorldEventType.Hit).Collider);
            world.MoveBeams(new[] { id }, new[] { V(2, 0) });
            world.Step(0.01);
            var line = new Vector3[Constants.MaxLinePoints];
            Equal(2, world.ReadLine(id, line, 0.5f));
            Close(V(1, 10), line[1]);
            world.Remove(id);
            Equal((0, false), (world.ReadLine(id, line), world.MoveBeam(id, V(0, 0))));
        }

        public static void AnOrbitLeavesOnItsTangent()
        {
            using World world = Flat();
            var hero = new ProjectileSettings { Ignore = world.Scene.Add(new SceneCollider { Position = V(100, 0) }) };
            int book = world.AddKind(new Kind { Motion = Still, Orbit = new Orbit { AngularSpeed = MathF.PI, Radius = 5, Anchor = Attachment.Shooter } });
            ulong first = world.Spawn(book, V(105, 0), default, settings: hero), second = world.Spawn(book, V(95, 0), default, settings: hero);
            Run(world, 30, 1.0 / 60);
            Close(V(100, 5), PlaceOf(world, first));
            True(world.Release(first));
            world.Release(new[] { second });
            world.Step(1);
            Close(V(100 - (5 * MathF.PI), 5), PlaceOf(world, first), 0.01f);
            Close(V(100 + (5 * MathF.PI), -5), PlaceOf(world, second), 0.01f);
        }

        public static void AWaveStartsAtItsPhaseAndATrackSetsTheSpeed()
        {
            using World world = Flat();
            int waving = world.AddKind(new Kind { Motion = Still, Wave = new Wave() });
            int doubled = world.AddKind(new Kind { Motion = Still, Tracks = new Tracks { Speed = new[] { new TrackKey(0, 2) } } });
            ulong late = world.Spawn(waving, default, V(8, 0), settings: new ProjectileSettings { Phase = MathF.PI });
            ulong fast = world.Spawn(doubled, default, V(8, 0));
            Run(world, 15, 1.0 / 60);
            Close(V(2, -1), PlaceOf(world, late));
            Close(V(4, 0), PlaceOf(world, fast));
        }

        public static void AGunFiresOnDemandAndIsRetuned()
        {
            using World world = Flat();
            ulong gun = world.StartEmitter(new EmitterOptions { Kind = world.AddKind(Weightless), Interval = 1, OnDemand = true, Inherit = 1, Volley = { Speed = 10 } });
            world.MoveEmitter(gun, default, V(0, 3));
            world.Step(0.25);
            Equal(0, world.Count());
            for (int step = 0; step < 3; step++)
            {
                True(world.FireEmitter(gun));
                world.Step(0.25);
            }
            var shots = new Projectile[4];
            Equal((1, V(10, 3)), (world.Collect(Everywhere, shots), shots[0].Velocity));

            True(world.TryReadEmitterOptions(gun, out EmitterOptions options));
            Equal((true, 1f, 10f), (options.OnDemand, options.Inherit, options.Volley.Speed));
            (options.OnDemand, options.Volley) = (false, Ring(6, 1));
            True(world.SetEmitter(gun, options));
            world.Step(0.5);
            Equal(6, world.Count());
            Refused(Status.WrongEmitter, () => world.FireEmitter(gun));
            Refused(Status.WrongEmitter, () => world.TurnPattern(gun, new Vector3(1, 0, 0)));
            world.StopEmitter(gun);
            True(!world.FireEmitter(gun) && !world.SetEmitter(gun, options) && !world.TryReadEmitterOptions(gun, out _));
        }

        public static void OneProjectileShootsAnotherDown()
        {
            using var world = new World();
            ulong prey = world.Spawn(world.AddKind(new Kind { Motion = Still, Radius = 0.5f, Layer = 3 }), V(-9, 0), V(900, 0));
            ulong hunter = world.Spawn(world.AddKind(new Kind { Motion = Still, Radius = 0.5f }), V(0, -9), V(0, 900));
            world.Step(1.0 / 60);
            Equal((hunter, prey), (Only(world, WorldEventType.ShotDown).Collider, Only(world, WorldEventType.Intercepted).Collider));
        }

        public static void AWorldWraps()
        {
            using var world = new World(new WorldOptions { Dimensions = 2, BoundsMin = V(-10, -10), BoundsMax = V(10, 10), Wraps = WrapAxes.Y });
            ulong id = world.Spawn(world.AddKind(Weightless), default, V(0, 12));
            world.Step(1);
            Close(V(0, -10), Only(world, WorldEventType.Wrapped).Point);
            Close(V(0, -8), PlaceOf(world, id));
        }

        public static void AKindKeepsAllItsPartsAndSettingItMakesNoGarbage()
        {
            using var world = new World();
            int whole = world.AddKind(new Kind
            {
                Tail = 0.5f,
                Layer = 2,
                Steering = { HomingRate = 6, Leads = true, SeekLayers = 2 },
                Wave = new Wave { Amplitude = 20 },
                Orbit = new Orbit { Duration = 2 },
                Tracks = new Tracks { Turn = new[] { new TrackKey(0, 1) }, Radius = new[] { new TrackKey(0, 1), new TrackKey(2, 3) } },
                Triggers = new[]
                {
                    new Trigger { On = Occasions.Hit | Occasions.ShotDown, Kind = 0, Facing = Facing.Normal, Volley = Ring(5, 7) },
                    new Trigger { Interval = 0.5, BurstRadius = 2 },
                },
            });
            int laser = world.AddKind(new Kind { Beam = new Beam() });
            byte[] before = world.Save();
            Kind read = world.ReadKind(whole), beam = world.ReadKind(laser);
            world.SetKind(whole, default);
            world.SetKind(laser, beam);
            Equal(0, BytesAllocatedBy(() => world.SetKind(whole, read)));
            True(before.SequenceEqual(world.Save()));
            Equal((20f, 2.0, 3f), (read.Wave.GetValueOrDefault().Amplitude, read.Orbit.GetValueOrDefault().Duration, read.Tracks.GetValueOrDefault().Radius.Span[1].Value));
            Equal((7f, 2f, true), (read.Triggers.Span[0].Volley.Speed, read.Triggers.Span[1].BurstRadius, read.Steering.Leads));
            Equal((false, 1000f), (read.Beam.HasValue, beam.Beam.GetValueOrDefault().Length));
        }

        public static void AnErrorNamesTheField()
        {
            using var world = new World();
            void Names(string field, Kind kind)
            {
                string message = Throws<ArcshotException>(() => world.AddKind(kind)).Message;
                True($" {message}".Contains($" {field}: ", StringComparison.Ordinal), message);
            }
            Names("Orbit.Radius", new Kind { Orbit = new Orbit { Radius = -1 } });
            Names("Wave.Frequency", new Kind { Wave = new Wave { Frequency = 1e6f } });
            Names("Beam.Warning", new Kind { Beam = new Beam { Warning = -1 } });
            Names("Tracks.Turn", new Kind { Tracks = new Tracks { Turn = new[] { new TrackKey(1, 0), default } } });
            Names("Tracks.Speed", new Kind { Tracks = new Tracks { Speed = new TrackKey[17] } });
            Names("Triggers.On", new Kind { Triggers = new Trigger[1] });
            Names("Triggers", new Kind { Triggers = new Trigger[9] });
            Names("Steering.HomingRate", new Kind { Steering = { Leads = true } });
            Names("Tail", new Kind { Beam = new Beam(), Tail = 1 });
            Refused(Status.NotALine, () => world.WriteStrokes(world.AddKind(default), default));
        }
    }
}
