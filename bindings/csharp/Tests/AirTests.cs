using System;
using System.Numerics;
using static Arcshot.Tests.Expect;
using static Arcshot.Tests.Support;

namespace Arcshot.Tests
{
    public static class AirTests
    {
        private static MotionModel Curving => new MotionModel { Air = { AirDrag = 0.013f, Lift = 0.005f } };

        // The first field is far from the flight, so that a wrong stride would show.
        private static MotionModel Planet => new MotionModel
        {
            Gravity = Vector3.Zero,
            Fields = new[]
            {
                new Field { Centre = V(500, 0), Radius = 1, Drag = 9 },
                new Field { Radius = 50, Attraction = 1000, Falloff = Falloff.InverseSquare },
            },
        };

        private static Vector3 Flown(in MotionModel motion, Vector3 position, Vector3 velocity, double time)
        {
            motion.Advance(time, ref position, ref velocity);
            return position;
        }

        private static Vector3 PositionOf(World world, ulong id)
        {
            True(world.TryRead(id, out Projectile projectile));
            return projectile.Position;
        }

        private static Leg LastLeg(Scene scene, in ShotTrace trace)
        {
            var legs = new Leg[scene.Trace(trace, default)];
            scene.Trace(trace, legs);
            return legs[^1];
        }

        public static void AimingThroughAirGivesTheWorkedArcs()
        {
            var shots = new Shot[2];
            var motion = new MotionModel { Air = { AirDrag = 0.005f } };
            Equal(2, new Aim { To = V(120, 0) }.SolveAll(AimMode.Speed, 60, shots, motion));
            Near(2.857483, shots[0].Time, 1e-4);
            Near(8.440355, shots[1].Time, 1e-4);
        }

        public static void ATableOfOnesOwnScalesTheDrag()
        {
            var air = new Air { AirDrag = 0.004f, Points = new[] { new DragPoint(0, 0.25f), new DragPoint(5, 0.25f) } };
            Close(V(1029.6194f, 0), Flown(new MotionModel { Gravity = Vector3.Zero, Air = air }, default, V(900, 0), 2), 0.01f);
        }

        public static void ABaseballIsTracedToTheWorkedCarry()
        {
            using var scene = new Scene();
            scene.Add(new SceneCollider { Shape = Shape.Plane });
            Air air = Air.ForBall(BallPreset.Baseball);
            air.Spin = V(0, 0, 209.44f);
            var trace = new ShotTrace
            {
                From = V(0, 0.9144f),
                Velocity = V(39.098999f, 21.672929f),
                Time = 9,
                Motion = { Gravity = V(0, -9.80665f), Air = air },
            };
            Close(V(124.806f, 0), LastLeg(scene, trace).Position, 0.02f);
            Close(V(124.806f, 0), new Preview().Trace(trace, new Floor()).Position, 0.02f);
        }

        public static void ABulletHasTheStandardDrag() =>
            Near(6.8422e-4 * 0.5 / 0.243, Air.ForBullet(DragTable.G7, 0.243f, 0.5f).AirDrag, 1e-9);

        // gehtsoft's table has this bullet 534.8 inches low at 1,000 yards. 0.1 MOA there is 0.0266 m.
        public static void AZeroedRifleDropsAsItsTableSays()
        {
            var motion = new MotionModel { Gravity = V(0, -9.80665f), Air = Air.ForBullet(DragTable.G1, 0.365f, 0.99504f) };
            True(motion.TryZero(V(1, 0), 792.48f, 0.0635f, 91.44f, out float elevation));
            True(!motion.TryZero(V(1, 0), 10, 0, 1000, out _));
            using var scene = new Scene();
            scene.Add(new SceneCollider { Shape = Shape.Plane, Position = V(914.4f, 0), Normal = V(-1, 0) });
            Vector3 velocity = 792.48f * V(MathF.Cos(elevation), MathF.Sin(elevation));
            Near(-534.8 * 0.0254, LastLeg(scene, new ShotTrace { From = V(0, -0.0635f), Velocity = velocity, Motion = motion }).Position.Y, 0.0266);
        }

        public static void SpinCurvesAShotWhetherGivenAtItsSpawnOrAfter()
        {
            using var world = new World();
            int kind = world.AddKind(new Kind { Motion = Curving });
            ulong spawned = world.Spawn(kind, default, V(25, 6), settings: new ProjectileSettings { Spin = V(0, 60) });
            ulong later = world.Spawn(kind, default, V(25, 6));
            True(world.SetSpin(later, V(0, 60)));
            world.Step(1);
            Close(V(21.31690f, 0.71323f, -3.06781f), PositionOf(world, spawned));
            Close(V(21.31690f, 0.71323f, -3.06781f), PositionOf(world, later));

            var spins = new Vector3[2];
            world.SetSpin(new[] { spawned, later }, new[] { V(1, 2, 3), V(4, 5, 6) });
            world.ReadSpin(new[] { later, spawned }, spins);
            Equal((V(4, 5, 6), V(1, 2, 3)), (spins[0], spins[1]));
            world.Remove(later);
            True(!world.SetSpin(later, default) && !world.TryReadSpin(later, out _));
        }

        public static void AShotOrbitsAnAttractorInAWorldAndInATrace()
        {
            using var world = new World();
            ulong moon = world.Spawn(world.AddKind(new Kind { Motion = Planet }), V(10, 0), V(0, 10));
            world.Step(Math.PI);
            Close(V(-10, 0), PositionOf(world, moon));
            var trace = new ShotTrace { From = V(10, 0), Velocity = V(0, 10), Time = Math.PI, Motion = Planet };
            Close(V(-10, 0), LastLeg(world.Scene, trace).Position);
        }

        public static void ASolidBallRollsDownASlope()
        {
            using var world = new World();
            var normal = V(MathF.Sin(MathF.PI / 9), MathF.Cos(MathF.PI / 9));
            world.Scene.Add(new SceneCollider { Shape = Shape.Plane, Normal = normal });
            var kind = new Kind { Radius = 0.5f, Friction = 0.5f, Restitution = 0, Inertia = 0.4f, [0] = Response.Bounce };
            ulong ball = world.Spawn(world.AddKind(kind), normal * 0.5f, default);
            for (int step = 0; step < 120; step++)
            {
                world.Step(1.0 / 60);
            }
            Near(4.793168, Vector3.Distance(normal * 0.5f, PositionOf(world, ball)), 2e-3);
            var trace = new ShotTrace { From = normal * 0.5f, Time = 2, Radius = 0.5f, Friction = 0.5f, Restitution = 0, Inertia = 0.4f, BounceLayers = 1 };
            Near(4.793168, Vector3.Distance(normal * 0.5f, LastLeg(world.Scene, trace).Position), 2e-3);
        }

        public static void ATeleportThroughAirIsDrawnFromTheHandToTheLanding()
        {
            var teleport = new Teleport { From = V(0, 1), Direction = V(2, 2), Motion = { Air = { AirDrag = 0.1f } } };
            var preview = new Preview();
            Landing landing = preview.Teleport(teleport, new Floor());
            Close(Flown(teleport.Motion, V(0, 1), V(1, 1) * MathF.Sqrt(9.81f * 10 / 2), landing.Leg.Time), landing.Leg.Position);
            Close(V(0, 1), preview.Points[0]);
            Close(landing.Leg.Position, preview.Points[^1]);

            using var scene = new Scene();
            scene.Add(new SceneCollider { Shape = Shape.Plane });
            Close(landing.Leg.Position, scene.Teleport(teleport).Leg.Position, 0.01f);
        }

        public static void ABankShotHasTheWorkedDirection()
        {
            using var scene = new Scene(dimensions: 2);
            scene.Add(new SceneCollider { Shape = Shape.Plane });
            var trace = new ShotTrace { From = V(0, 1), BounceLayers = 1, Motion = Weightless.Motion };
            var shots = new BankShot[2];
            Equal(2, scene.BankShots(trace, V(4, 1), MathF.Sqrt(5), 1, shots));
            Close(V(2, -1), shots[1].Velocity);
            Equal(0, scene.BankShots(trace, V(4, -1), 9, 1, shots));
        }

        public static void AKindThatIsReadBackOutlivesItsWorld()
        {
            MotionModel motion = Planet;
            motion.Air = new Air { AirDrag = 0.01f, Points = new[] { new DragPoint(0, 1), new DragPoint(0.1f, 3) } };
            Kind read;
            using (var world = new World())
            {
                read = world.ReadKind(world.AddKind(new Kind { Motion = motion }));
            }
            Equal(Flown(motion, V(10, 0), V(0, 10), 2), Flown(read.Motion, V(10, 0), V(0, 10), 2));
        }

        public static void BadAirIsRefusedByName()
        {
            using var world = new World();
            string Complaint(MotionModel motion) => Throws<ArcshotException>(() => world.AddKind(new Kind { Motion = motion })).Message;
            var unsorted = new[] { new DragPoint(2, 1), new DragPoint(1, 1) };
            Equal("AddKind: Motion.Air.Points: the drag table's speeds do not rise", Complaint(new MotionModel { Air = { Points = unsorted } }));
            True(Complaint(new MotionModel { Fields = new[] { new Field { Radius = 1 }, default } }).Contains("Motion.Fields.Radius"));
            True(Complaint(new MotionModel { Fields = new Field[Constants.MaxFields + 1] }).Contains("Fields"));
            Refused(Status.NeedsExact, () => Flown(new MotionModel { Integrator = Integrator.Jolt, Air = { AirDrag = 1 } }, default, default, 1));
            Refused(Status.UnknownOption, () => Air.ForBall((BallPreset)9));
            int kind = world.AddKind(default);
            Throws<ArgumentException>(() => world.Trace(kind, new ShotTrace { Motion = Curving }, default));
            Throws<ArgumentException>(() => world.Trace(kind, new ShotTrace { Inertia = 0.4f }, default));
        }

        public static void AirAndFieldsMakeNoGarbage()
        {
            MotionModel motion = Planet;
            motion.Air.Points = new[] { new DragPoint(0, 1) };
            Action flight = () => Flown(motion, V(10, 0), V(0, 10), 0.1);
            flight();
            Equal(0, BytesAllocatedBy(flight));
        }
    }
}
