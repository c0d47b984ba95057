using System;
using System.Numerics;
using Arcshot.Interop;

namespace Arcshot
{
    // A call on one id returns false if it is stale. A call on many does all of them, or throws.
    public sealed unsafe partial class World
    {
        /// <summary>Spawns a projectile and gives its id.</summary>
        public ulong Spawn(int kind, Vector3 position, Vector3 velocity, ulong user = 0, in ProjectileSettings settings = default)
        {
            var launch = new Launch(position, velocity, user);
            ulong id;
            Spawn(kind, new ReadOnlySpan<Launch>(&launch, 1), new Span<ulong>(&id, 1), settings);
            return id;
        }

        /// <summary>Spawns all of the projectiles, or none.</summary>
        public void Spawn(int kind, ReadOnlySpan<Launch> launches, Span<ulong> ids = default, in ProjectileSettings settings = default)
        {
            Guard.RoomOrEmpty(ids.Length, launches.Length, nameof(ids));
            arc_settings raw = settings.Raw;
            fixed (Launch* input = launches)
            fixed (ulong* output = ids)
            {
                Native.arc_world_spawn(Handle, kind, input, launches.Length, settings.IsDefault ? null : &raw, output).Check();
            }
        }

        /// <summary>Whether a projectile has not ended yet.</summary>
        public bool IsAlive(ulong id) => Native.arc_world_is_alive(Handle, id) != 0;

        /// <summary>Reads a projectile; false if it is gone.</summary>
        public bool TryRead(ulong id, out Projectile projectile)
        {
            projectile = default;
            fixed (Projectile* output = &projectile)
            {
                return Native.arc_world_read(Handle, &id, 1, output).Unless(Status.StaleId);
            }
        }

        /// <summary>Reads many live projectiles.</summary>
        public void Read(ReadOnlySpan<ulong> ids, Span<Projectile> projectiles)
        {
            Guard.Room(projectiles.Length, ids.Length, nameof(projectiles));
            fixed (ulong* input = ids)
            fixed (Projectile* output = projectiles)
            {
                Native.arc_world_read(Handle, input, ids.Length, output).Check();
            }
        }

        /// <summary>Gives a projectile a new velocity, as a parry does; false if it is gone.</summary>
        public bool Redirect(ulong id, Vector3 velocity) => Native.arc_world_redirect(Handle, &id, &velocity, 1).Unless(Status.StaleId);

        /// <summary>Gives many live projectiles new velocities.</summary>
        public void Redirect(ReadOnlySpan<ulong> ids, ReadOnlySpan<Vector3> velocities)
        {
            Guard.SameLength(velocities.Length, ids.Length, nameof(velocities));
            fixed (ulong* input = ids)
            fixed (Vector3* along = velocities)
            {
                Native.arc_world_redirect(Handle, input, along, ids.Length).Check();
            }
        }

        /// <summary>Puts a projectile in a new place at once, as a portal does; false if it is gone.</summary>
        public bool Place(ulong id, Vector3 position) => Native.arc_world_place(Handle, &id, &position, 1).Unless(Status.StaleId);

        /// <summary>Puts many live projectiles in new places.</summary>
        public void Place(ReadOnlySpan<ulong> ids, ReadOnlySpan<Vector3> positions)
        {
            Guard.SameLength(positions.Length, ids.Length, nameof(positions));
            fixed (ulong* input = ids)
            fixed (Vector3* places = positions)
            {
                Native.arc_world_place(Handle, input, places, ids.Length).Check();
            }
        }

        /// <summary>Ends a projectile's orbit, so that it leaves on the tangent, or frees a beam from its anchor; false if it is gone.</summary>
        public bool Release(ulong id) => Native.arc_world_release(Handle, &id, 1).Unless(Status.StaleId);

        /// <summary>Releases many live projectiles.</summary>
        public void Release(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* input = ids)
            {
                Native.arc_world_release(Handle, input, ids.Length).Check();
            }
        }

        /// <summary>Removes a projectile, with no event; false if it is gone already.</summary>
        public bool Remove(ulong id) => Native.arc_world_remove(Handle, &id, 1).Unless(Status.StaleId);

        /// <summary>Removes many live projectiles.</summary>
        public void Remove(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* input = ids)
            {
                Native.arc_world_remove(Handle, input, ids.Length).Check();
            }
        }

        /// <summary>Removes those that have not ended yet, and gives how many.</summary>
        public int RemoveAlive(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* input = ids)
            {
                int removed;
                Native.arc_world_remove_alive(Handle, input, ids.Length, &removed).Check();
                return removed;
            }
        }

        /// <summary><see cref="Scene.Trace"/> for a shot of one of the world's kinds, which gives its size, motion and bounces.</summary>
        public int Trace(int kind, in ShotTrace trace, Span<Leg> legs) => ShotTrace.Check(Trace(kind, trace, legs, out int count), count);

        internal Status Trace(int kind, in ShotTrace trace, Span<Leg> legs, out int count)
        {
            arc_trace raw = trace.Raw;
            if (!trace.Motion.IsUnset || (raw.radius, raw.bounce_layers, raw.restitution, raw.friction, raw.rest_speed) != (0, 0, 1, 0, 0)
                || (raw.penetrate_layers, raw.power, raw.ignoring, raw.inertia, raw.rolling_resistance) != (0, 1, Ignoring.ForLife, 0, 0))
            {
                throw new ArgumentException("The kind gives the Motion, Radius, BounceLayers, PenetrateLayers, Restitution, Friction, RestSpeed, Power, Ignoring, Inertia and RollingResistance.", nameof(trace));
            }
            fixed (Leg* output = legs)
            {
                int needed = 0;
                Status status = Native.arc_world_trace(Handle, kind, &raw, output, legs.Length, &needed);
                count = needed;
                return status;
            }
        }

        /// <summary>Flies a ghost, bit for bit as a real shot would fly. <c>positions</c>, if given, has room for every step.</summary>
        public Predicted Predict(in Prediction prediction, Span<Vector3> positions = default, Span<WorldEvent> raised = default) =>
            Predict(prediction, positions, raised, default);

        /// <summary>The same, and flies what its triggers fire, as far as <c>children</c> has room.</summary>
        /// <remarks><c>positions</c>, if given, has room for every step of the ghost and of each child; see <see cref="Prediction.PathOfChild"/>.</remarks>
        public Predicted Predict(in Prediction prediction, Span<Vector3> positions, Span<WorldEvent> raised, Span<PredictedChild> children)
        {
            arc_prediction raw = prediction.Raw;
            arc_settings settings = prediction.Settings.Raw;
            Guard.AtMost(children.Length, Constants.MaxChildren, nameof(children));
            Guard.RoomOrEmpty(positions.Length, (children.Length + 1L) * raw.steps, nameof(positions));
            fixed (Vector3* places = positions)
            fixed (WorldEvent* output = raised)
            fixed (PredictedChild* born = children)
            {
                raw.settings = prediction.Settings.IsDefault ? null : &settings;
                raw.positions = places;
                raw.events = output;
                raw.event_capacity = raised.Length;
                raw.children = born;
                raw.child_capacity = children.Length;
                Predicted result;
                Native.arc_world_predict(Handle, &raw, &result).Unless(Status.BufferTooSmall);
                return result;
            }
        }
    }

    public partial struct Prediction
    {
        /// <summary>The part of a prediction's <c>positions</c> that the child with that index flew.</summary>
        public readonly Span<Vector3> PathOfChild(Span<Vector3> positions, ReadOnlySpan<PredictedChild> children, int index)
        {
            int flown = children[Guard.Index(index, children.Length, nameof(index))].Steps;
            return positions.Slice((index + 1) * Steps, flown);
        }
    }

    public partial struct Launch
    {
        /// <summary>One projectile to spawn.</summary>
        public Launch(Vector3 position, Vector3 velocity, ulong user = 0) => (Position, Velocity, User) = (position, velocity, user);
    }
}
