using System;

namespace Arcshot
{
    /// <summary>Your engine's physics, for a query. It is called from C# alone, never from native code.</summary>
    public interface ICaster
    {
        /// <summary>The first thing that a segment meets, or a key of 0 for a miss.</summary>
        HostHit Cast(in Segment segment);
    }

    /// <summary>Your engine's physics, for a world's step. It is called from C# alone, never from native code.</summary>
    public interface IBatchCaster
    {
        /// <summary>Writes the first thing that each cast meets. The hits start as misses.</summary>
        void Cast(ReadOnlySpan<HostCast> casts, Span<HostHit> hits);

        /// <summary>What a step calls. Implement it too if your casts need <see cref="World.LeavesOut"/>.</summary>
        void Cast(World world, ReadOnlySpan<HostCast> casts, Span<HostHit> hits) => Cast(casts, hits);
    }
}
