using System;
using System.Numerics;
using static Arcshot.Tests.Expect;
using static Arcshot.Tests.Support;

namespace Arcshot.Tests
{
    public static class FlightTests
    {
        private static readonly MotionModel Ten = new MotionModel { Gravity = V(0, -10) };

        public static void AimsUnderPhysX()
        {
            var physx = new MotionModel { Integrator = Integrator.PhysX, Step = 0.02, Drag = 1 };
            True(new Aim { To = V(10, 0) }.TryWithTime(1, out Shot shot, physx));
            Close(V(16.04844f, 5.81484f), shot.Velocity);
            (Vector3 position, Vector3 velocity) = (Vector3.Zero, shot.Velocity);
            physx.Advance(1, ref position, ref velocity);
            Close(V(10, 0), position);
        }

        public static void EachModeFindsTheShotAt45Degrees()
        {
            var aim = new Aim { To = V(40, 0) };
            Vector3 wanted = V(1, 1) * MathF.Sqrt(200);
            True(aim.TryWithAngle(MathF.PI / 4, out Shot byAngle, Ten) & aim.TryWithApex(10, out Shot byApex, Ten));
            True(Ten.TryFarthest(Vector3.UnitX, 20, 0, out FarthestShot farthest));
            Close(wanted, byAngle.Velocity);
            Close(wanted, byApex.Velocity);
            Near(40, farthest.Distance);
            True(Ten.TryTimeToHeight(V(0, 20), 15, out double first, out double last));
            Near(1, first);
            Near(3, last);
        }

        public static void OutOfReachIsFalseAndSaysWhatWouldDo()
        {
            True(!new Aim { To = V(40, 0) }.TryWithSpeed(5, out Shot shot, Ten));
            Near(20, shot.LeastSpeed);
            True(!Vector2.Zero.TryAim(new Vector2(40, 0), 5, out _) && !Ten.TryTimeToHeight(V(0, 1), 15, out _, out _));
            True(Vector2.Zero.TryAim(new Vector2(20, 0), 20, out Vector2 velocity, Ten));
            Near(Math.PI / 12, Math.Atan2(velocity.Y, velocity.X));
        }

        public static void ANewAimItemHasGravityUntilItIsTurnedOff()
        {
            AimItem[] items =
            {
                new AimItem { To = V(20, 0), Value = 2 },
                new AimItem { GravityScale = 0, To = V(20, 0), Value = 2 },
                new AimItem(default, V(20, 0), 2) { GravityScale = 0.5f },
            };
            var results = new AimResult[3];
            default(Aim).SolveBatch(AimMode.Time, items, results, Ten);
            Close(V(10, 10), results[0].Velocity);
            Close(V(10, 0), results[1].Velocity);
            Close(V(10, 5), results[2].Velocity);
            Equal((1f, 0f, 0.5f), (items[0].GravityScale, items[1].GravityScale, items[2].GravityScale));
        }

        public static void AimsAllBatchesAndRoads()
        {
            var aim = new Aim { To = V(20, 0) };
            var shots = new Shot[2];
            Equal((2, 2), (aim.SolveAll(AimMode.Speed, 20, default, Ten), aim.SolveAll(AimMode.Speed, 20, shots, Ten)));
            Near(5 * Math.PI / 12, shots[1].Elevation);

            var results = new AimResult[2];
            aim.SolveBatch(AimMode.Speed, new[] { new AimItem(default, V(20, 0), 20), new AimItem(default, V(90, 0), 20) }, results, Ten);
            Close(shots[0].Velocity, results[0].Velocity);
            Equal(Status.OutOfReach, results[1].Status);

            (aim.Waypoints, aim.WaypointSpeed) = (new[] { V(21, 0), V(21, 0, 9) }, 2);
            True(aim.TryWithTime(2, out Shot met));
            Close(V(21, 0, 3), met.Position);
        }

        public static void PointsThings()
        {
            Close(Vector3.UnitY, V(1, 1).DirectionTo(V(1, 5), Vector3.UnitX));
            Near(Math.PI / 2, V(1, 1).AngleTo(V(1, 5), Vector3.UnitX));
            Near(-Math.PI / 2, Vector3.UnitY.AngleAbout(Vector3.UnitX, Vector3.UnitZ));
            Close(Vector3.UnitY, Vector3.UnitX.Rotated(Vector3.UnitZ.RotationAbout(MathF.PI / 2)));
            Close(V(1, 2), V(1, -2).Reflected(Vector3.UnitY));
            Close(Vector3.UnitY, Vector3.Transform(Vector3.UnitX, V(0, 0, MathF.PI / 2).RotationFromEuler(EulerOrder.Xyz)));
            True(V(3, 4).TryRotationAlong(Vector3.UnitZ, Vector3.UnitY, out Quaternion along));
            Close(V(0.6f, 0.8f), Vector3.Transform(Vector3.UnitZ, along));
            True(!Vector3.Zero.TryRotationAlong(Vector3.UnitZ, Vector3.UnitY, out _));
            True(Vector3.Zero.TryParabola(V(4, 0), Vector3.UnitY, MathF.PI / 4, out Parabola parabola));
            Close(V(2, 1), parabola.Apex);
        }

        public static void APathLandsOnATargetThatMoved()
        {
            var path = new ScriptedPath(new PathOptions { Shape = PathShape.Cubic, To = V(6, 0), Handle0 = V(2, 0), Handle1 = V(4, 0), Speed = 3 });
            Near(6, path.Length);
            Close(V(3, 0), path.Sample(0.5f).Position);
            ScriptedPath[] paths = { path, path };
            True(!paths[1].Step(1.5));
            ScriptedPath.Retarget(paths, new[] { V(6, 0), V(7, 1) });
            var arrivals = new int[2];
            Equal((1, 1), (ScriptedPath.Step(paths, 1, arrivals), arrivals[0]));
            Equal((true, V(7, 1)), (paths[1].Arrived, paths[1].Position));
            var drawn = new Vector3[2];
            Equal(1, ScriptedPath.WriteInstances<Vector3>(paths, drawn, default));
            Close(V(3, 0), drawn[0]);
        }
    }
}
