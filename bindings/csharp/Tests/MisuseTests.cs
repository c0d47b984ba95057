using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using static Arcshot.Tests.Expect;
using static Arcshot.Tests.Support;

namespace Arcshot.Tests
{
    public static class MisuseTests
    {
        public static void DisposedObjectsThrow()
        {
            var world = new World();
            Scene scene = world.Scene;
            scene.Dispose();
            Equal(0, scene.Count);
            world.Spawn(world.AddKind(new Kind { Lifetime = 0.1 }), default, default, user: 3);
            world.Step(1);
            ReadOnlySpan<WorldEvent> events = world.Events;
            world.Dispose();
            world.Dispose();
            Equal(3ul, events[0].ProjectileUser);
            Throws<ObjectDisposedException>(() => world.Step(1));
            Throws<ObjectDisposedException>(() => _ = world.Events);
            Throws<ObjectDisposedException>(() => scene.Add(default(SceneCollider)));

            using var living = new World();
            Pattern pattern = Pattern.Parse(Fan);
            pattern.Dispose();
            Throws<ObjectDisposedException>(() => living.StartPattern(pattern));
            Throws<ArgumentNullException>(() => living.StartPattern(null!));
        }

        public static void ASceneOutlivesItsForgottenWorld()
        {
            Scene scene = SceneOfANewWorld();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            scene.Add(default(SceneCollider));
            Equal(1, scene.Count);
        }

        public static void ABadPatternSaysWhere()
        {
            PatternException error = Throws<PatternException>(() => Pattern.Parse("<bulletml>\n<action label='top'><wait>1 +</wait></action></bulletml>"));
            Equal((Status.BadExpression, 2), (error.Status, error.Note.Line));
            True(error.Message.StartsWith("line 2, column", StringComparison.Ordinal));
            Refused(Status.BadXml, () => Pattern.Load(default));
        }

        public static void BadValuesNameTheCause()
        {
            using var world = new World();
            Refused(Status.NotANumber, () => Vector3.Zero.TryAim(V(float.NaN, 0), 1, out _));
            Refused(Status.NegativeStep, () => world.Step(-1));
            Refused(Status.UnknownKind, () => world.Spawn(-7, default, default(Vector3)));
            Refused(Status.NotASnapshot, () => world.Restore(new byte[99]));
            Refused(Status.NotStepping, () => world.RunTask(0));
            Refused(Status.BadState, () => default(Spring).Step(1));
            Refused(Status.BadState, () => default(Clock).Step(1));
            Refused(Status.BadState, () => default(Shaker).Step(1));
            Refused(Status.OutOfTurn, () => new Query().Run(new Floor()));
            Throws<ArcshotException>(() => new Scene(4).Dispose());
            Throws<ArgumentOutOfRangeException>(() => _ = default(Kind)[32]);
            Throws<ArgumentOutOfRangeException>(() => _ = new Volley { [4] = default });
        }

        public static void APlainStructThatLacksAFieldIsRefused()
        {
            using var world = new World();
            Move[] turn = { new Move { Collider = world.Scene.Add(default(SceneCollider)), Flags = MoveOptions.Turn } };
            Throws<ArcshotException>(() => world.Scene.Move(turn));
            var ring = new Volley { [0] = new VolleyLevel { Shape = VolleyShape.Ring } };
            Throws<ArcshotException>(() => world.StartEmitter(new EmitterOptions { Kind = world.AddKind(default), Volley = ring }));
        }

        public static void ShortSpansAreRefusedBeforeTheNativeCall()
        {
            using var world = new World();
            world.Spawn(world.AddKind(default), new Launch[2]);
            Action[] calls =
            {
                () => world.Spawn(0, new Launch[2], new ulong[1]),
                () => world.Read(new ulong[2], new Projectile[1]),
                () => world.Redirect(new ulong[2], new Vector3[1]),
                () => world.Place(new ulong[2], new Vector3[1]),
                () => world.Predict(default, new Vector3[59]),
                () => world.Scene.Add(new SceneCollider[2], new ulong[1]),
                () => world.Scene.Cast(new Segment[2], new Hit[1]),
                () => world.Scene.TraceBatch(default, new Vector3[2], new Vector3[2], new Leg[1]),
                () => world.Scene.AddHeightfield(65536, 65536, default),
                () => world.Scene.AddTiles(3, 3, new byte[8]),
                () => default(Aim).SolveBatch(AimMode.Speed, new AimItem[2], new AimResult[1]),
                () => default(SpringBatch).Step(new float[2], new float[2], new float[2], new float[2], new float[1], 1),
                () => ScriptedPath.Step(new ScriptedPath[2], 1, new int[1]),
                () => ScriptedPath.Retarget(new ScriptedPath[2], new Vector3[1]),
                () => MovingText.Animate<Vector2>(default, 0, new Vector2[8], new Vector2[4]),
                () => MovingText.Animate<Vector2>(default, 0, new Vector2[8], new Vector2[8], clusters: new int[1]),
                () => MovingText.Pose(new TextEffect[33], 0, 0),
            };
            Array.ForEach(calls, call => Throws<ArgumentException>(call));

            var floats = new float[31];
            Equal(2, world.WriteInstances<float>(0, floats, InstanceLayout.Matrices));
            True(Array.TrueForAll(floats, value => value == 0));
        }

        public static void EmptySpansAreFine()
        {
            using var world = new World();
            world.Spawn(world.AddKind(default), ReadOnlySpan<Launch>.Empty);
            world.Remove(ReadOnlySpan<ulong>.Empty);
            world.Set(ReadOnlySpan<ulong>.Empty, default);
            world.Read(default, default);
            world.Redirect(ReadOnlySpan<ulong>.Empty, default);
            world.Scene.Add(ReadOnlySpan<SceneCollider>.Empty);
            world.Scene.Move(ReadOnlySpan<Move>.Empty);
            world.Scene.Remove(ReadOnlySpan<ulong>.Empty);
            world.Scene.Cast(default, default(Span<Hit>));
            world.Scene.TraceBatch(default, default, default, default);
            default(Aim).SolveBatch(AimMode.Speed, default, default);
            default(SpringBatch).Step(default, default, default, default, default, 1);
            new GlyphMesh().Animate(default, 0);
            Equal((0, 0, 0), (world.WriteInstances<Vector3>(0, default), ScriptedPath.Step(default, 1), Draw.Line(default, 1, default)));
        }

        public static void ACasterThatThrowsLeavesTheWorldUsable()
        {
            using var world = new World();
            world.Spawn(world.AddKind(default), V(0, 9), V(1, 0));
            Refused(Status.Busy, () => world.Step(0.1, new Meddler(world)));
            world.Step(0.1);
            Equal(1, world.Count());
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static Scene SceneOfANewWorld() => new World().Scene;

        private sealed class Meddler : IBatchCaster
        {
            private readonly World world;

            public Meddler(World world) => this.world = world;

            public void Cast(ReadOnlySpan<HostCast> casts, Span<HostHit> hits) => world.Spawn(0, default, default(Vector3));
        }
    }
}
