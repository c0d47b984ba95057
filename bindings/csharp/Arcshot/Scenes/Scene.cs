using System;
using System.Numerics;
using Arcshot.Interop;

namespace Arcshot
{
    /// <summary>Holds the colliders that shots can hit. Casts and traces may run on many threads at once; edits may not.</summary>
    public sealed unsafe partial class Scene : IDisposable
    {
        private readonly bool isLent;
        private arc_collider[] added = Array.Empty<arc_collider>();

        /// <summary>Makes an empty scene of 2 or 3 dimensions.</summary>
        public Scene(int dimensions = 3)
        {
            arc_scene_options options = new SceneOptions { Dimensions = dimensions }.Raw;
            IntPtr scene;
            Native.arc_scene_create(&options, &scene).Check(nameof(Scene));
            Handle = new SceneHandle(scene);
        }

        internal Scene(WorldHandle world)
        {
            Handle = new SceneHandle(world);
            isLent = true;
        }

        /// <summary>For calls to the low layer.</summary>
        public SceneHandle Handle { get; }

        /// <summary>How many colliders there are.</summary>
        public int Count => Native.arc_scene_count(Handle);

        /// <summary>Frees it. A world's scene ignores this, and ends with its world.</summary>
        public void Dispose()
        {
            if (!isLent)
            {
                Handle.Dispose();
            }
        }

        /// <summary>Adds a collider and gives its id.</summary>
        public ulong Add(in SceneCollider collider)
        {
            arc_collider raw = collider.Raw;
            ulong id;
            Native.arc_scene_add(Handle, &raw, 1, &id).Check();
            return id;
        }

        /// <summary>Adds all of the colliders, or none.</summary>
        public void Add(ReadOnlySpan<SceneCollider> colliders, Span<ulong> ids = default)
        {
            Guard.RoomOrEmpty(ids.Length, colliders.Length, nameof(ids));
            Buffers.Reserve(ref added, colliders.Length);
            for (int i = 0; i < colliders.Length; i++)
            {
                added[i] = colliders[i].Raw;
            }
            fixed (arc_collider* items = added)
            fixed (ulong* output = ids)
            {
                Native.arc_scene_add(Handle, items, colliders.Length, output).Check();
            }
        }

        /// <summary>Reads a collider back, as it was last moved; false if it is gone.</summary>
        public bool TryRead(ulong id, out SceneCollider collider)
        {
            arc_collider raw = default(SceneCollider).Raw;
            bool found = Native.arc_scene_read(Handle, id, &raw).Unless(Status.StaleId);
            collider = new SceneCollider(raw);
            return found;
        }

        /// <summary>Changes anything about a collider but its id; false if it is gone. A new place is a jump.</summary>
        public bool Set(ulong id, in SceneCollider collider)
        {
            arc_collider raw = collider.Raw;
            return Native.arc_scene_set(Handle, id, &raw).Unless(Status.StaleId);
        }

        /// <summary>Lists every collider, unless they do not fit.</summary>
        /// <returns>How many there are.</returns>
        public int List(Span<ulong> ids)
        {
            fixed (ulong* output = ids)
            {
                int count;
                Native.arc_scene_list(Handle, output, ids.Length, &count).Unless(Status.BufferTooSmall);
                return count;
            }
        }

        /// <summary>Whether a collider has not been removed.</summary>
        public bool Has(ulong id) => Native.arc_scene_has(Handle, id) != 0;

        /// <summary>Removes a collider; false if it is gone already.</summary>
        public bool Remove(ulong id) => Native.arc_scene_remove(Handle, &id, 1).Unless(Status.StaleId);

        /// <summary>Removes all of the colliders, or none.</summary>
        public void Remove(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* items = ids)
            {
                Native.arc_scene_remove(Handle, items, ids.Length).Check();
            }
        }

        /// <summary>Moves a collider, and turns it if a rotation is given. A world's next step sweeps it there, unless it jumps.</summary>
        /// <returns>False if the collider is gone.</returns>
        public bool Move(ulong id, Vector3 position, Quaternion? rotation = null, bool jump = false)
        {
            var move = new Move
            {
                Collider = id,
                Position = position,
                Rotation = rotation ?? new Quaternion(0, 0, 0, 1),
                Flags = (rotation.HasValue ? MoveOptions.Turn : 0) | (jump ? MoveOptions.Jump : 0),
            };
            return Native.arc_scene_move(Handle, &move, 1).Unless(Status.StaleId);
        }

        /// <summary>Makes all of the moves, or none.</summary>
        public void Move(ReadOnlySpan<Move> moves)
        {
            fixed (Move* items = moves)
            {
                Native.arc_scene_move(Handle, items, moves.Length).Check();
            }
        }

        /// <summary>Adds <c>offset</c> to every collider's place. A world's scene is shifted with its world.</summary>
        public void Shift(Vector3 offset) => Native.arc_scene_shift(Handle, &offset).Check();

        /// <summary>Finds what a segment first hits; false for a miss.</summary>
        public bool Cast(Segment segment, out Hit hit) => CastIgnoring(0, segment, out hit);

        /// <summary>Finds what a segment first hits, apart from the collider or the group <c>ignore</c>; false for a miss.</summary>
        public bool CastIgnoring(ulong ignore, Segment segment, out Hit hit)
        {
            Hit result;
            Native.arc_scene_cast_ignoring(Handle, ignore, &segment, 1, &result).Check();
            hit = result;
            return result.Collider != 0;
        }

        /// <summary>The same, with the layers in its world's history as they were <c>lag</c> seconds ago.</summary>
        public bool CastPast(double lag, ulong ignore, Segment segment, out Hit hit)
        {
            Hit result;
            Native.arc_scene_cast_past(Handle, lag, ignore, &segment, 1, &result).Check();
            hit = result;
            return result.Collider != 0;
        }

        /// <summary>Writes each segment's first hit. A miss has collider 0.</summary>
        public void Cast(ReadOnlySpan<Segment> segments, Span<Hit> hits)
        {
            Guard.Room(hits.Length, segments.Length, nameof(hits));
            fixed (Segment* input = segments)
            fixed (Hit* output = hits)
            {
                Native.arc_scene_cast(Handle, input, segments.Length, output).Check();
            }
        }

        /// <summary>Lists the colliders within <c>radius</c> of <c>centre</c>, nearest first, as far as they fit.</summary>
        /// <returns>How many there are.</returns>
        public int Nearby(Vector3 centre, float radius, Span<Neighbour> neighbours, int layers = Constants.AllLayers)
        {
            fixed (Neighbour* output = neighbours)
            {
                int count;
                Native.arc_scene_nearby(Handle, &centre, radius, layers, output, neighbours.Length, &count).Unless(Status.BufferTooSmall);
                return count;
            }
        }

        /// <summary>As <see cref="Nearby"/>, but only those in sight of the centre, and of a group only the nearest.</summary>
        /// <returns>How many there are.</returns>
        public int Splash(in Splash splash, Span<Neighbour> neighbours)
        {
            arc_splash raw = splash.Raw;
            fixed (Neighbour* output = neighbours)
            {
                int count;
                Native.arc_scene_splash(Handle, &raw, output, neighbours.Length, &count).Unless(Status.BufferTooSmall);
                return count;
            }
        }
    }

    public partial struct Segment
    {
        /// <summary>A sphere, or with radius 0 a point, moved in a straight line.</summary>
        public Segment(Vector3 from, Vector3 to, float radius = 0, int layers = Constants.AllLayers) : this() =>
            (From, To, Radius, Layers) = (from, to, radius, layers);
    }
}
