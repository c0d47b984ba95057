using System;
using System.Numerics;
using static Arcshot.Tests.Expect;
using static Arcshot.Tests.Support;

namespace Arcshot.Tests
{
    public static class SceneTests
    {
        private static readonly ShotTrace Drop = new ShotTrace
        {
            From = V(0, 5),
            Velocity = V(2, 0),
            Motion = { Gravity = V(0, -10) },
            BounceLayers = Constants.AllLayers,
            MaxBounces = 20,
            Time = 100,
        };

        private static Scene WithFloor()
        {
            var scene = new Scene();
            scene.Add(new SceneCollider { Shape = Shape.Plane });
            return scene;
        }

        private static float HeightUnder(Scene scene, Vector3 point) =>
            scene.Cast(new Segment(point + V(0, 50), point - V(0, 50)), out Hit hit) ? hit.Point.Y : float.NaN;

        public static void ANewSegmentHitsEveryLayerUntilItIsGivenNone()
        {
            using var scene = new Scene();
            ulong ball = scene.Add(new SceneCollider { Layer = 31 });
            var rays = new Segment[5];
            (rays[0].From, rays[0].To) = (V(-5, 0), V(5, 0));
            rays[1] = new Segment { Radius = 0, To = V(0, 0), From = V(-5, 0) };
            rays[2] = new Segment { Layers = 0, Radius = 0, To = V(0, 0), From = V(-5, 0) };
            rays[3] = new Segment(V(-5, 0), V(5, 0), layers: 0);
            rays[4].Layers &= ~1;
            rays[4].From = V(-5, 0);
            var hits = new Hit[rays.Length];
            scene.Cast(rays, hits);
            Equal($"{ball} {ball} 0 0 {ball}", string.Join(" ", Array.ConvertAll(hits, hit => hit.Collider)));
            Equal("-1 -1 0 0 -2", string.Join(" ", Array.ConvertAll(rays, ray => ray.Layers)));
            True(scene.Cast(new Segment { From = V(-5, 0), To = V(5, 0) }, out _));
            Equal(0, BitConverter.SingleToInt32Bits(new Segment { Layers = 0, To = V(1, 0) }.From.X));
        }

        public static void ARoundPassesTheShootersGroupAndSlowsInAWall()
        {
            using var scene = new Scene();
            int wood = scene.AddMaterial(new SurfaceMaterial { Strength = 5 });
            scene.SetMaterial(wood, new SurfaceMaterial { Strength = 1e6f });
            Equal(1e6f, scene.ReadMaterial(wood).Strength);
            scene.Add(new SceneCollider { Position = V(1, 0), Group = 3 });
            ulong wall = scene.Add(new SceneCollider { Shape = Shape.Cylinder, Radius = 0.1f, Position = V(4, 0), Material = wood });
            True(scene.CastIgnoring(3, new Segment(V(0, 0), V(9, 0)), out Hit hit));
            Equal((wall, wood), (hit.Collider, scene.MaterialAt(hit.Collider, hit.Part)));

            var legs = new Leg[3];
            var shot = new ShotTrace { Velocity = V(800, 0), Motion = { Gravity = V(0, 0) }, PenetrateLayers = 1, Ignore = 3 };
            Equal((3, LegEnd.Exited), (scene.Trace(shot, legs), legs[1].End));
            Close(V(663.325f, 0), legs[1].Velocity, 1e-2f);
            Refused(Status.UnknownMaterial, () => scene.Add(new SceneCollider { Material = 2 }));
        }

        public static void ASplashListsAGroupOnceAndASolidHasAnInside()
        {
            using var scene = new Scene();
            Vector3[] points = { V(-1, -1, -1), V(3, -1, -1), V(-1, 3, -1), V(-1, -1, 3) };
            int[] indices = { 0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2 };
            byte[] materials = { 0, 0, (byte)scene.AddMaterial(default), 0 };
            ulong rock = scene.Add(new SceneCollider { Shape = Shape.Geometry, Geometry = scene.AddMesh(points, indices, solid: true, materials), Group = 1 });
            scene.Add(new SceneCollider { Shape = Shape.Geometry, Geometry = scene.AddHull(points), Position = V(3, 0), Group = 1, OneWay = true, Scenery = true });
            var reached = new Neighbour[2];
            Equal((1, rock, 0f), (scene.Splash(new Splash { Radius = 9 }, reached), reached[0].Collider, reached[0].Distance));
            Equal(1, scene.MaterialAt(rock, 2));
            Refused(Status.NotClosed, () => scene.AddMesh(points, indices.AsSpan(3), solid: true));
        }

        public static void AddsMovesFindsAndRemoves()
        {
            using var scene = new Scene();
            var ids = new ulong[2];
            scene.Add(new[] { new SceneCollider { User = 1 }, new SceneCollider { Shape = Shape.Box, HalfExtents = V(3, 1, 1), User = 2 } }, ids);
            scene.Move(ids[1], V(10, 0), Vector3.UnitZ.RotationAbout(MathF.PI / 2));
            Near(3, HeightUnder(scene, V(10, 0)));
            var near = new Neighbour[1];
            Equal((2, 2ul), (scene.Nearby(V(8, 0), 20, near), near[0].User));
            True(scene.Remove(ids[0]) && !scene.Remove(ids[0]));
            Equal((1, 1, ids[1]), (scene.Count, scene.List(ids), ids[0]));
            True(scene.TryRead(ids[0], out SceneCollider box));
            box.HalfExtents *= 2;
            True(scene.Set(ids[0], box));
            Near(6, HeightUnder(scene, V(10, 0)));
        }

        public static void TakesEveryGeometry()
        {
            using Scene flat = new Scene(2), solid = new Scene();
            Vector3[] triangle = { V(-1, 0), V(1, 0), V(0, 2) };
            (Scene, ulong, float)[] cases =
            {
                (flat, flat.AddPolygon(triangle), 1.5f),
                (flat, flat.AddChain(triangle, loop: true), 1.5f),
                (flat, flat.AddTiles(1, 2, new byte[] { 1, 1 }, 1, 3), 6),
                (solid, solid.AddHeightfield(2, 2, new float[] { 4, 4, 4, 4 }), 4),
                (solid, solid.AddMesh(new[] { V(0, 7), V(0, 7, 1), V(1, 7) }, new[] { 0, 1, 2 }), 7),
            };
            foreach ((Scene scene, ulong geometry, float height) in cases)
            {
                ulong id = scene.Add(new SceneCollider { Shape = Shape.Geometry, Geometry = geometry });
                Near(height, HeightUnder(scene, V(0.25f, 0, 0.25f)));
                True(!scene.RemoveGeometry(geometry) && scene.Remove(id) && scene.RemoveGeometry(geometry));
            }
            ulong map = flat.Add(new SceneCollider { Shape = Shape.Geometry, Geometry = flat.AddTiles(2, 2, default) });
            flat.SetTiles(map, new[] { new TileCell { Row = 1, Solid = true } });
            Near(2, HeightUnder(flat, V(0.5f, 0)));
            TileCell[] cells = { new TileCell { Solid = true }, new TileCell { Row = 1 } };
            flat.ReadTiles(map, cells);
            Equal((false, true), (cells[0].Solid, cells[1].Solid));
        }

        public static void AHostsCastsGiveTheScenesTrace()
        {
            using Scene scene = WithFloor();
            var legs = new Leg[32];
            var preview = new Preview();
            Equal(21, scene.Trace(Drop, legs));
            Close(V(82, 0), legs[20].Position, 0.01f);
            Close(V(82, 0), preview.Trace(Drop, new Floor()).Position, 0.05f);
            Equal((21, 5ul), (preview.Legs.Length, preview.Legs[0].Collider));
            Close(preview.Legs[20].Position, preview.Points[^1]);
            scene.TraceBatch(new ShotTrace { Motion = Drop.Motion }, new[] { V(0, 20) }, new[] { V(3, 0) }, legs);
            Close(V(6, 0), legs[0].Position);
        }

        public static void ATraceThatIsCutShortSaysSoAndKeepsItsLegs()
        {
            using var world = new World();
            world.Scene.Add(new SceneCollider { Shape = Shape.Plane });
            world.Scene.Add(new SceneCollider { Shape = Shape.Plane, Position = V(0, 1), Normal = V(0, -1) });
            ShotTrace endless = Drop;
            (endless.From, endless.Velocity, endless.Motion) = (V(0, 0.5f), V(0, 1), Weightless.Motion);
            (endless.MaxBounces, endless.Time) = (Constants.Unlimited, Constants.Forever);
            var legs = new Leg[1];
            TraceTooLongException error = Throws<TraceTooLongException>(
                () => world.Scene.TraceBatch(endless, new[] { endless.From }, new[] { endless.Velocity }, legs));
            Equal((Status.TraceTooLong, 1, LegEnd.Flying), (error.Status, error.Count, legs[0].End));
            True(legs[0].Time >= Constants.MaxTracePieces / 4 && legs[0].Time <= Constants.MaxTracePieces);

            var query = new Query();
            (endless.From, endless.Velocity, endless.Motion) = (Drop.From, Vector3.Zero, Drop.Motion);
            query.Begin(endless, 1e-3f);
            legs = new Leg[40_000];
            query.Run(new Floor(), legs);
            int count = Throws<TraceTooLongException>(() => query.EndTrace()).Count;
            Equal((LegEnd.Bounce, 5ul, LegEnd.Flying), (legs[count - 2].End, legs[count - 2].Collider, legs[count - 1].End));
        }

        public static void AStaleIdIsFalseAloneAndThrowsInABatch()
        {
            using var scene = new Scene();
            ulong id = scene.Add(new SceneCollider());
            True(scene.Move(id, V(1, 0)) && scene.Remove(id));
            True(!scene.Move(id, V(2, 0)) && !scene.Set(id, new SceneCollider()) && !scene.TryRead(id, out _));
            Refused(Status.StaleId, () => scene.Move(new[] { new Move { Collider = id } }));
            Refused(Status.StaleId, () => scene.Remove(new[] { id }));
        }

        public static void TeleportsAndFindsClearShots()
        {
            using Scene scene = WithFloor();
            var teleport = new Teleport { From = V(0, 1), Direction = V(1, -1), Gravity = false };
            Close(V(1, 0), scene.Teleport(teleport).Leg.Point);
            Equal(Verdict.Valid, new Preview().Teleport(teleport, new Floor()).Verdict);

            var aim = new Aim { From = V(0, 1), To = V(20, 1) };
            var query = new Query();
            query.Begin(aim, new ClearShot { Speed = 20 }, 0.01f);
            query.Run(new Floor());
            True(query.EndClearShot(out Clearance open) && open.Choice == AimChoice.Low);
            scene.Add(new SceneCollider { Position = V(10, 0), Radius = 5 });
            True(scene.TryClearShot(aim, new ClearShot { Speed = 20 }, out Clearance over) && over.Choice == AimChoice.High);
        }

        public static void DrawsALine()
        {
            Vector3[] line = { V(0, 0), V(4, 0) }, dots = new Vector3[5];
            var dashes = new Dash[2];
            var ribbon = new RibbonVertex[4];
            Equal((5, V(3, 0)), (Draw.Dots(line, 1, dots), dots[3]));
            Equal((2, V(2.5f, 0)), (Draw.Dashes(line, 1, 1.5f, 0, dashes), dashes[1].From));
            Equal(4, Draw.Ribbon(line, 2, RibbonCamera.Along, Vector3.UnitZ, ribbon));
            Near(1, Math.Abs(ribbon[3].Position.Y));
            True(!Draw.TryMarker(default, Vector3.UnitY, 0, out _, out _));
        }
    }
}
