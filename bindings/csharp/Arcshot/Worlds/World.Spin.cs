using System;
using System.Numerics;
using Arcshot.Interop;

namespace Arcshot
{
    // The spin of live projectiles, in radians a second about the world's axes.
    public sealed unsafe partial class World
    {
        /// <summary>Reads a projectile's spin; false if it is gone.</summary>
        public bool TryReadSpin(ulong id, out Vector3 spin)
        {
            spin = default;
            fixed (Vector3* output = &spin)
            {
                return Native.arc_world_read_spin(Handle, &id, 1, output).Unless(Status.StaleId);
            }
        }

        /// <summary>Reads the spins of many live projectiles.</summary>
        public void ReadSpin(ReadOnlySpan<ulong> ids, Span<Vector3> spins)
        {
            Guard.Room(spins.Length, ids.Length, nameof(spins));
            fixed (ulong* input = ids)
            fixed (Vector3* output = spins)
            {
                Native.arc_world_read_spin(Handle, input, ids.Length, output).Check();
            }
        }

        /// <summary>Gives a projectile a new spin, which wakes one that is resting; false if it is gone.</summary>
        public bool SetSpin(ulong id, Vector3 spin) => Native.arc_world_set_spin(Handle, &id, &spin, 1).Unless(Status.StaleId);

        /// <summary>Gives many live projectiles new spins.</summary>
        public void SetSpin(ReadOnlySpan<ulong> ids, ReadOnlySpan<Vector3> spins)
        {
            Guard.SameLength(spins.Length, ids.Length, nameof(spins));
            fixed (ulong* input = ids)
            fixed (Vector3* given = spins)
            {
                Native.arc_world_set_spin(Handle, input, given, ids.Length).Check();
            }
        }
    }
}
