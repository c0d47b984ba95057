using System;
using System.Linq;
using System.Numerics;
using System.Threading.Tasks;
using static Arcshot.Tests.Expect;
using static Arcshot.Tests.Support;

namespace Arcshot.Tests
{
    public static class WorldTests
    {
        private static World Crowd()
        {
            var world = new World();
            world.Scene.Add(new SceneCollider { Shape = Shape.Plane });
            world.AddKind(new Kind { [0] = Response.Bounce });
            world.Spawn(0, Enumerable.Range(0, 20000).Select(i => new Launch(V(i % 100, 1 + i % 7), V(1, -i % 13))).ToArray());
            return world;
        }

        public static void ChangesOneSettingAtATime()
        {
            using var world = new World();
            ulong shooter = world.Scene.Add(new SceneCollider());
            ulong id = world.Spawn(world.AddKind(Weightless), V(0, 0), V(1, 0), settings: new ProjectileSettings { Ignore = shooter });
            True(world.SetLifetime(id, 2) && world.SetRadius(id, 3) && world.SetTimeScale(id, 4) && world.SetTargetPoint(id, V(5, 6)));
            True(world.TryReadSettings(id, out ProjectileSettings own));
            Equal((shooter, 2.0, 3f, 4f, V(5, 6)), (own.Ignore, own.Lifetime, own.Radius, own.TimeScale, own.TargetPoint));
            True(world.IsAlive(id) && world.Scene.Has(shooter) && !world.Scene.Has(0));
            Equal(1, world.RemoveAlive(new[] { id, id + 1 }));
            True(!world.IsAlive(id) && !world.SetIgnore(id, 0) && !world.SetTarget(id, shooter));
        }

        public static void ASettingTurnsItselfOn()
        {
            Equal<ulong>(Constants.TargetPoint, new Steering { TargetPoint = V(1, 2) }.Target);
            Equal<ulong>(Constants.TargetPoint, new ProjectileSettings { TargetPoint = V(1, 2) }.Target);
            Equal(Shape.Geometry, new SceneCollider { Geometry = 7 }.Shape);
        }

        public static void AnErrorNamesTheField()
        {
            using var world = new World();
            Equal("AddKind: RestSpeed: a value is negative", MessageOf(() => world.AddKind(new Kind { RestSpeed = -1 })));
            True(MessageOf(() => world.AddKind(new Kind { Steering = new Steering { HomingRate = -1 } })).Contains(": Steering.HomingRate: "));
            True(MessageOf(() => world.Scene.Add(new SceneCollider { Layer = 32 })).Contains(": Layer: "));
            ulong id = world.Spawn(world.AddKind(Weightless), V(0, 0), V(1, 0));
            True(MessageOf(() => world.SetTimeScale(id, -1)).Contains(": timeScale: "));
            True(MessageOf(() => world.Trace(0, new ShotTrace { Radius = 1 }, new Leg[1])).Contains("Radius"));
        }

        private static string MessageOf(Action call)
        {
            try
            {
                call();
            }
            catch (Exception refusal) when (refusal is ArcshotException or ArgumentException)
            {
                return refusal.Message;
            }
            return "";
        }

        public static void ReadsChangesAndRemovesProjectiles()
        {
            using var world = new World();
            int kind = world.AddKind(Weightless);
            ulong a = world.Spawn(kind, V(0, 0), V(1, 0), user: 9), b = world.Spawn(kind, V(50, 0), V(1, 0));
            True(world.Redirect(a, V(0, 2)) && world.Set(b, new ProjectileSettings { Lifetime = 0.5 }));
            world.Step(1);
            Equal((WorldEventType.Expired, b, true), (world.Events[0].Type, world.Events[0].Projectile, world.Events[0].Ended));
            True(world.TryRead(a, out Projectile read) && !world.TryRead(b, out _) && !world.Remove(b));
            Equal((9ul, V(0, 2)), (read.User, read.Position));

            var matrices = new Matrix4x4[1];
            Equal((1, V(0, 2)), (world.WriteInstances<Matrix4x4>(kind, matrices, InstanceLayout.Matrices), matrices[0].Translation));
            var ids = new ulong[1];
            Equal((1, a), (world.Find(new Area { Radius = 3 }, ids), ids[0]));
            Equal((1, 0), (world.Clear(new Area { Radius = 3 }), world.Count()));
        }

        public static void SearchesAndClearsManyAreas()
        {
            using var world = new World();
            int kind = world.AddKind(Weightless);
            ulong a = world.Spawn(kind, V(0, 0), default), b = world.Spawn(kind, V(1, 0), default), c = world.Spawn(kind, V(9, 0), default);
            Vector3[] centres = { V(9, 0), V(0, 0), V(1, 0) };
            float[] radii = { 1, 2, 0.5f };
            var ids = new ulong[4];
            var counts = new int[3];
            Equal(4, world.Find(default, centres, ids, counts, radii));
            Equal((c, a, b, b, 1, 2, 1), (ids[0], ids[1], ids[2], ids[3], counts[0], counts[1], counts[2]));
            Equal((3, 1, 2, 0), (world.Clear(new Area { Radius = 2 }, centres, counts), counts[0], counts[1], counts[2]));
        }

        public static void ReadsBackPlacesAndTracesAKind()
        {
            using var world = new World();
            world.Scene.Add(new SceneCollider { Shape = Shape.Plane });
            Kind kind = world.ReadKind(world.AddKind(new Kind { Radius = 1, Motion = { Gravity = V(0, -2) } }));
            Equal((1, 1f, V(0, -2)), (world.KindCount, kind.Radius, kind.Motion.Gravity));
            kind.Radius = 2;
            world.SetKind(0, kind);
            var legs = new Leg[1];
            Equal(1, world.Trace(0, new ShotTrace { From = V(0, 11) }, legs));
            Near(3, legs[0].Time);

            ulong id = world.Spawn(0, V(0, 9), default, settings: new ProjectileSettings { Lifetime = 4 });
            True(world.Place(id, V(5, 5)) && world.TryRead(id, out Projectile placed) && placed.Position == V(5, 5));
            True(world.TryReadSettings(id, out ProjectileSettings settings));
            Equal((OwnSettings.Lifetime, 4.0), (settings.Own, settings.Lifetime));
        }

        public static void APredictionIsTheFlight()
        {
            using var world = new World();
            world.SetKind(world.AddKind(default), new Kind { Steering = { TurnRate = 1 }, Motion = { Gravity = Vector3.Zero } });
            var positions = new Vector3[60];
            Equal(60, world.Predict(new Prediction { Launch = new Launch(default, V(1, 0)) }, positions).Steps);
            ulong id = world.Spawn(0, default, V(1, 0));
            Array.ForEach(positions, _ => world.Step(1.0 / 60));
            True(world.TryRead(id, out Projectile flown) && flown.Position == positions[59]);
            Close(V(MathF.Sin(1), 1 - MathF.Cos(1)), flown.Position, 0.02f);
        }

        public static void ThreadsAndRollbackKeepTheHash()
        {
            using World plain = Crowd(), threaded = Crowd();
            byte[] start = plain.Save();
            plain.Step(0.5);
            threaded.Begin(0.5);
            for (int tasks; (tasks = threaded.NextRound()) > 0;)
            {
                Parallel.For(0, tasks, threaded.RunTask);
            }
            threaded.End();
            Equal((plain.Hash(), plain.Events.Length), (threaded.Hash(), threaded.Events.Length));
            plain.Restore(start);
            True(plain.Events.IsEmpty && plain.Hash() != threaded.Hash());
            plain.Step(0.5);
            Equal(threaded.Hash(), plain.Hash());
        }

        public static void HitsTheHostsCollidersAndCountsDroppedEvents()
        {
            using var world = new World(new WorldOptions { MaxEvents = 1 });
            world.Spawn(world.AddKind(Weightless), new[] { new Launch(V(0, 1), V(0, -4)), new Launch(V(1, 1), V(0, -4)) });
            world.Step(1, new Floor());
            Equal((5ul, 1), (world.Events[0].ColliderUser, world.DroppedEvents));
            Near(0.25, world.Events[0].Time);
        }

        public static void EmitsVolleys()
        {
            var volley = new Volley { [0] = new VolleyLevel(VolleyShape.Ring, 4), [1] = new VolleyLevel(VolleyShape.Stack, 2, 1) };
            var launches = new Launch[8];
            Equal(8, volley.Launches(default, Vector3.UnitX, 0, launches));
            Close(V(0, 2), launches[3].Velocity);

            using var world = new World();
            ulong id = world.StartEmitter(new EmitterOptions { Kind = world.AddKind(Weightless), Volley = volley, Interval = 1 });
            True(world.MoveEmitter(id, V(5, 0)) && world.AimEmitter(id, V(9, 9)) && world.TurnEmitter(id, Vector3.UnitY));
            world.Step(1.5);
            True(world.TryReadEmitter(id, out EmitterState state));
            Equal((16ul, V(5, 0), V(9, 9), true), (state.Fired, state.Position, state.Target, state.Firing));
            True(world.StopEmitter(id, StopMode.Bullets) && !world.MoveEmitter(id, default) && world.Count() == 0);
        }

        public static void RunsAPatternByItsLabels()
        {
            using World world = new World(), other = new World();
            using (Pattern pattern = Pattern.Parse("<?xml version='1.0' encoding='ISO-8859-1'?>" + Fan))
            {
                Equal("top één rund snel", string.Join(" ", pattern.ActionLabels.Concat(pattern.BulletLabels)));
                int[] kinds = { world.AddKind(Weightless), world.AddKind(Weightless) };
                True(world.RankEmitter(world.StartPattern(pattern, new PatternOptions { Action = "één", Kinds = kinds }), 1));
                True(world.TurnPattern(world.StartPattern(pattern), new Vector3(1, 0, 0)));
                other.AddPattern(pattern);
            }
            world.Step(0.5);
            other.Restore(world.Save());
            Equal((30, 1), (other.Count(0), other.Count(1)));
        }

        public static void APausedPatternGoesOnFromWhereItWas()
        {
            using var world = new World();
            using Pattern pattern = Pattern.Parse(
                "<bulletml><action label='top'><fire><bullet/></fire><wait>60</wait><fire><bullet/></fire><wait>600</wait></action></bulletml>");
            int CountAfter(double seconds)
            {
                world.Step(seconds);
                return world.Count();
            }
            world.AddKind(Weightless);
            ulong boss = world.StartPattern(pattern);
            Equal((1, true, 1), (CountAfter(0.5), world.PausePattern(boss), CountAfter(2)));
            Equal((true, 1, 2), (world.PausePattern(boss, false), CountAfter(0.4), CountAfter(0.2)));
            True(world.StopEmitter(boss) && !world.PausePattern(boss));
        }

        public static void ExplainsAFault()
        {
            using var world = new World();
            using Pattern pattern = Pattern.Parse("<bulletml><action label='top'><actionRef label='top'/></action></bulletml>");
            world.AddKind(default);
            world.StartPattern(pattern);
            world.Step(0.1);
            PatternNote cause = world.FaultOf(world.Events[0]).Cause;
            True(cause.Status != Status.Ok && cause.Text.Length > 0 && cause.Line == 1);
        }
    }
}
