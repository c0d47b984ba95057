using System;
using System.Numerics;
using Arcshot.Interop;

namespace Arcshot
{
    // What sets live projectiles apart from their kind.
    public sealed unsafe partial class World
    {
        /// <summary>Reads what sets a projectile apart from its kind; false if it is gone.</summary>
        public bool TryReadSettings(ulong id, out ProjectileSettings settings)
        {
            arc_settings raw = default(ProjectileSettings).Raw;
            bool found = Native.arc_world_read_settings(Handle, id, &raw).Unless(Status.StaleId);
            settings = new ProjectileSettings(raw);
            return found;
        }

        /// <summary>Replaces all of a projectile's settings; false if it is gone.</summary>
        public bool Set(ulong id, in ProjectileSettings settings)
        {
            arc_settings raw = settings.Raw;
            return Native.arc_world_set(Handle, &id, 1, &raw).Unless(Status.StaleId);
        }

        /// <summary>Replaces all the settings of many live projectiles.</summary>
        public void Set(ReadOnlySpan<ulong> ids, in ProjectileSettings settings)
        {
            arc_settings raw = settings.Raw;
            fixed (ulong* input = ids)
            {
                Native.arc_world_set(Handle, input, ids.Length, &raw).Check();
            }
        }

        /// <summary>Gives a projectile its own lifetime, from its birth, and keeps its other settings; false if it is gone.</summary>
        public bool SetLifetime(ulong id, double lifetime) => Native.arc_world_set_lifetime(Handle, &id, 1, lifetime).Unless(Status.StaleId);

        /// <summary>The same for many live projectiles.</summary>
        public void SetLifetime(ReadOnlySpan<ulong> ids, double lifetime)
        {
            fixed (ulong* input = ids)
            {
                Native.arc_world_set_lifetime(Handle, input, ids.Length, lifetime).Check();
            }
        }

        /// <summary>Gives a projectile its own radius, and keeps its other settings; false if it is gone.</summary>
        public bool SetRadius(ulong id, float radius) => Native.arc_world_set_radius(Handle, &id, 1, radius).Unless(Status.StaleId);

        /// <summary>The same for many live projectiles.</summary>
        public void SetRadius(ReadOnlySpan<ulong> ids, float radius)
        {
            fixed (ulong* input = ids)
            {
                Native.arc_world_set_radius(Handle, input, ids.Length, radius).Check();
            }
        }

        /// <summary>Gives a projectile its own time scale, and keeps its other settings; false if it is gone.</summary>
        public bool SetTimeScale(ulong id, float timeScale) => Native.arc_world_set_time_scale(Handle, &id, 1, timeScale).Unless(Status.StaleId);

        /// <summary>The same for many live projectiles.</summary>
        public void SetTimeScale(ReadOnlySpan<ulong> ids, float timeScale)
        {
            fixed (ulong* input = ids)
            {
                Native.arc_world_set_time_scale(Handle, input, ids.Length, timeScale).Check();
            }
        }

        /// <summary>Gives a projectile a collider that it never hits, and keeps its other settings; false if it is gone.</summary>
        public bool SetIgnore(ulong id, ulong ignore) => Native.arc_world_set_ignore(Handle, &id, 1, ignore).Unless(Status.StaleId);

        /// <summary>The same for many live projectiles.</summary>
        public void SetIgnore(ReadOnlySpan<ulong> ids, ulong ignore)
        {
            fixed (ulong* input = ids)
            {
                Native.arc_world_set_ignore(Handle, input, ids.Length, ignore).Check();
            }
        }

        /// <summary>Gives a projectile a collider to home on, and keeps its other settings; false if it is gone.</summary>
        public bool SetTarget(ulong id, ulong target) => Native.arc_world_set_target(Handle, &id, 1, target).Unless(Status.StaleId);

        /// <summary>The same for many live projectiles.</summary>
        public void SetTarget(ReadOnlySpan<ulong> ids, ulong target)
        {
            fixed (ulong* input = ids)
            {
                Native.arc_world_set_target(Handle, input, ids.Length, target).Check();
            }
        }

        /// <summary>Gives a projectile a point to home on, and keeps its other settings; false if it is gone.</summary>
        public bool SetTargetPoint(ulong id, Vector3 point) => Native.arc_world_set_target_point(Handle, &id, 1, &point).Unless(Status.StaleId);

        /// <summary>The same for many live projectiles.</summary>
        public void SetTargetPoint(ReadOnlySpan<ulong> ids, Vector3 point)
        {
            fixed (ulong* input = ids)
            {
                Native.arc_world_set_target_point(Handle, input, ids.Length, &point).Check();
            }
        }
    }
}
