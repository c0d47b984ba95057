using System;
using System.Numerics;
using Arcshot.Interop;

namespace Arcshot
{
    public unsafe partial struct MotionModel
    {
        /// <summary>Volumes in which the forces differ, up to <c>Constants.MaxFields</c>. A world copies them with the kind.</summary>
        public ReadOnlyMemory<Field> Fields { get; set; }

        /// <summary>Moves a position and a velocity on by <c>time</c> seconds of free flight.</summary>
        public readonly void Advance(double time, ref Vector3 position, ref Vector3 velocity)
        {
            arc_motion* motion = Link(stackalloc long[LinkLength]);
            fixed (Vector3* p = &position, v = &velocity)
            {
                Native.arc_motion_advance(motion, time, p, v).Check();
            }
        }

        /// <summary>The first and last times at which a shot is <c>height</c> above its start; false if it never is.</summary>
        public readonly bool TryTimeToHeight(Vector3 velocity, float height, out double first, out double last)
        {
            arc_motion* motion = Link(stackalloc long[LinkLength]);
            double up = 0, down = 0;
            bool found = Native.arc_motion_time_to_height(motion, &velocity, height, &up, &down).Answered();
            (first, last) = (up, down);
            return found;
        }

        /// <summary>The radians by which a bore points above its line of sight, to cross that line at <c>range</c>; false if it cannot.</summary>
        /// <remarks>The line runs along <c>heading</c>, and <c>sightHeight</c> above the muzzle.</remarks>
        public readonly bool TryZero(Vector3 heading, float speed, float sightHeight, float range, out float elevation)
        {
            arc_motion* motion = Link(stackalloc long[LinkLength]);
            float radians = 0;
            bool found = Native.arc_zero_elevation(motion, &heading, speed, sightHeight, range, &radians).Answered();
            elevation = radians;
            return found;
        }

        /// <summary>The farthest landing along <c>heading</c>, on ground that lies <c>height</c> below the start.</summary>
        public readonly bool TryFarthest(Vector3 heading, float speed, float height, out FarthestShot shot)
        {
            arc_motion* motion = Link(stackalloc long[LinkLength]);
            shot = default;
            fixed (FarthestShot* result = &shot)
            {
                return Native.arc_aim_farthest(motion, &heading, speed, height, result).Answered();
            }
        }
    }
}
