using System;
using System.Collections.Generic;
using UnityEngine;

namespace Arcshot.Components
{
    // One of Unity's colliders as it stands in a world's scene.
    internal sealed class Copy
    {
        // A move is a teleport if it is this many times both the collider's size and its last step's move.
        private const float TeleportSizes = 8, TeleportSpurt = 4;

        private readonly Mirror mirror;
        private readonly ulong key;
        private readonly List<SceneCollider> pieces = new List<SceneCollider>();
        private readonly List<ulong> ids = new List<ulong>();
        private (int Layer, int Group, int Material) traits;
        private Placement frame;
        private float travel;
        private Transform? parent, root;
        private ArcSurface? surface;
        private Surfaces.Slot? material;
        private ArcPoolWatch? watch;
        private int group, sleeps, surfacesSeen = -1;
        private bool isAdrift;

        internal Copy(Mirror mirror, Component source, ulong key) =>
            (this.mirror, Source, Reader, this.key) = (mirror, source, ShapeReader.For(source), key);

        internal Component Source { get; }

        internal ShapeReader Reader { get; }

        // Why its shape could not be copied, so that Unity's casts must find it.
        internal Exception? Failure { get; private set; }

        // An ArcCollider holds it in the scene, whatever the masks.
        internal bool IsPinned { get; set; }

        internal bool Jumps { get; set; }

        internal bool Regroups { get; set; } = true;

        internal long SeenIn { get; set; }

        internal ulong Id => ids.Count > 0 ? ids[0] : 0;

        internal int Layer => Source.gameObject.layer;

        internal bool IsWhole => Failure == null && Reader.IsWhole;

        private Scene Scene => mirror.Scene;

        internal void Update()
        {
            try
            {
                bool differs = TakeTraits();
                if (differs && Failure != null)
                {
                    Reader.Forget();
                }
                bool isReshaped = Reader.Poll(out Placement now);
                if (isReshaped)
                {
                    Reshape();
                }
                bool jumps = DoesJump(now);
                if (isReshaped || differs || isAdrift)
                {
                    Fit(now);
                }
                if (isReshaped || isAdrift || !now.IsExactly(frame))
                {
                    Move(now, jumps, mayBeThere: isReshaped || isAdrift);
                }
                (frame, Jumps, isAdrift) = (now, false, false);
            }
            catch (Exception error) when (error is ArcshotException or NotSupportedException)
            {
                if (surface != null && Failure == null && !IsPinned)
                {
                    Debug.LogError($"{Source.name} is left to Unity's casts, which know nothing of its ArcSurface: {error.Message}", Source);
                }
                Remove();
                Failure = error;
            }
        }

        internal void Refresh()
        {
            Reader.Forget();
            Regroups = true;
        }

        internal void Remove()
        {
            for (int i = 0; i < ids.Count; i++)
            {
                Drop(ids[i], pieces[i].Geometry);
            }
            ids.Clear();
            pieces.Clear();
            material = mirror.Surfaces.Swap(material, null);
        }

        // A snapshot has replaced the scene. Ids that still name its pieces are taken out of `strays`.
        internal void Reclaim(HashSet<ulong> strays)
        {
            for (int i = 0; i < ids.Count; i++)
            {
                if (!Scene.TryRead(ids[i], out SceneCollider there) || there.User != key || !strays.Remove(ids[i]))
                {
                    ids[i] = 0;
                }
            }
            isAdrift = true;
        }

        private static (int, int, int) CellOf(in SceneCollider piece) =>
            ((int)piece.Shape, (int)MathF.Round(1000 * piece.Position.x), (int)MathF.Round(1000 * piece.Position.y));

        private static bool IsLike(in SceneCollider a, in SceneCollider b) =>
            (a.Shape, a.Geometry, a.Layer, a.Group, a.Material) == (b.Shape, b.Geometry, b.Layer, b.Group, b.Material) && a.Shape switch
            {
                Shape.Box => a.HalfExtents.Equals(b.HalfExtents),
                Shape.Capsule => a.Radius == b.Radius && a.B.Equals(b.B),
                Shape.Sphere => a.Radius == b.Radius,
                _ => true,
            };

        private bool TakeTraits()
        {
            (int, int, int) before = traits;
            traits.Material = -1; // which it stays if its surface is refused
            traits = (Layer, Group(), Material());
            return traits != before;
        }

        private int Group()
        {
            Transform place = Source.transform;
            if (Regroups || !ReferenceEquals(place.parent, parent) || !ReferenceEquals(place.root, root))
            {
                (parent, root, Regroups, surfacesSeen) = (place.parent, place.root, false, -1);
                group = mirror.Groups.Of(Source, Reader.IsOneThing);
                if (Groups.CarrierOf(place) != null)
                {
                    Watch();
                }
            }
            return group;
        }

        private int Material()
        {
            if (Changes.Take(ref surfacesSeen, ArcSurface.Arrivals))
            {
                surface = Source.GetComponentInParent<ArcSurface>();
            }
            material = mirror.Surfaces.Swap(material, surface);
            return material?.Number ?? 0;
        }

        private void Watch()
        {
            if (watch is null)
            {
                watch = ArcPoolWatch.On(Source.gameObject);
                sleeps = watch.Sleeps;
            }
        }

        private bool DoesJump(in Placement now)
        {
            float before = travel;
            travel = Id == 0 ? 0 : (now.Position - frame.Position).magnitude;
            if (travel > 0)
            {
                Watch();
            }
            bool hasSlept = watch is not null && Changes.Take(ref sleeps, watch.Sleeps);
            return Jumps || hasSlept || (!IsPinned && !isAdrift && travel > TeleportSpurt * before && travel > TeleportSizes * Reader.Size);
        }

        // A piece that has kept its place keeps its id, as a tile must when another is dug out.
        // If none came or went, as when the whole is scaled, they all do.
        private void Reshape()
        {
            var read = new List<SceneCollider>();
            Failure = null;
            Reader.Read(mirror.Geometries, read);
            var places = new Dictionary<(int, int, int), int>();
            for (int i = 0; i < pieces.Count; i++)
            {
                places[CellOf(pieces[i])] = i;
                mirror.Geometries.Take(pieces[i].Geometry);
            }
            var kept = new ulong[read.Count];
            for (int i = 0; i < read.Count; i++)
            {
                if (places.Remove(CellOf(read[i]), out int old))
                {
                    (kept[i], ids[old]) = (ids[old], 0);
                }
            }
            bool keepsAll = read.Count == ids.Count && (ids.Count == 1 || Reader.IsOneThing);
            for (int i = 0; i < ids.Count; i++)
            {
                if (keepsAll && kept[i] == 0)
                {
                    kept[i] = ids[i];
                }
                else
                {
                    Drop(ids[i], 0);
                }
            }
            pieces.Clear();
            pieces.AddRange(read);
            ids.Clear();
            ids.AddRange(kept);
        }

        // A changed piece is set where it stands, so that its move is still swept.
        private void Fit(in Placement now)
        {
            for (int i = 0; i < pieces.Count; i++)
            {
                SceneCollider piece = pieces[i];
                (piece.User, piece.Layer, piece.Group, piece.Material) = (key, traits.Layer, traits.Group, traits.Material);
                if (ids[i] == 0 || !Scene.TryRead(ids[i], out SceneCollider there))
                {
                    (piece.Position, piece.Rotation) = (now * piece.Position, now.Rotation * piece.Rotation);
                    ids[i] = Scene.Add(piece);
                }
                else if (!IsLike(there, piece))
                {
                    (piece.Position, piece.Rotation) = (there.Position, there.Rotation);
                    Scene.Set(ids[i], piece);
                }
            }
        }

        // After a new shape or a restore, most pieces are in place, and moving them would mark them as changed.
        private void Move(in Placement now, bool jumps, bool mayBeThere)
        {
            for (int i = 0; i < pieces.Count; i++)
            {
                Placement place = now * new Placement(pieces[i].Position, pieces[i].Rotation);
                if (!(mayBeThere && Scene.TryRead(ids[i], out SceneCollider there) && place.IsExactly(new Placement(there.Position, there.Rotation))))
                {
                    Scene.Move(ids[i], place.Position, place.Rotation, jumps);
                }
            }
        }

        private void Drop(ulong id, ulong geometry)
        {
            if (id != 0)
            {
                Scene.Remove(id);
            }
            mirror.Geometries.Take(geometry);
        }
    }
}
