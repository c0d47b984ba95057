using System;
using System.Numerics;
using Arcshot.Interop;

namespace Arcshot
{
    public unsafe partial struct Aim
    {
        /// <summary>A road: the target walks from <c>To</c> through each point at <c>WaypointSpeed</c>, and stays at the last.</summary>
        public ReadOnlyMemory<Vector3> Waypoints { get; set; }

        /// <summary>Finds the shot with a given launch speed.</summary>
        /// <returns>False if there is none. <paramref name="shot"/> is then the closest, with the least speed that hits.</returns>
        public readonly bool TryWithSpeed(float speed, out Shot shot, in MotionModel motion = default) =>
            Solve(AimMode.Speed, speed, out shot, motion).Answered();

        /// <summary>Finds the shot that leaves at an elevation, in radians above the horizontal.</summary>
        public readonly bool TryWithAngle(float elevation, out Shot shot, in MotionModel motion = default) =>
            Solve(AimMode.Angle, elevation, out shot, motion).Answered();

        /// <summary>Finds the shot that arrives after <c>time</c> seconds.</summary>
        public readonly bool TryWithTime(double time, out Shot shot, in MotionModel motion = default) =>
            Solve(AimMode.Time, time, out shot, motion).Answered();

        /// <summary>Finds the shot that peaks <c>height</c> above the start.</summary>
        public readonly bool TryWithApex(float height, out Shot shot, in MotionModel motion = default) =>
            Solve(AimMode.Apex, height, out shot, motion).Answered();

        /// <summary>Finds the shot with the speed, elevation, time or apex that <c>mode</c> names.</summary>
        /// <returns><c>Ok</c>, or why there is none: <c>OutOfReach</c>, <c>OutsideLimits</c> or <c>DampedToRest</c>.</returns>
        public readonly Status Solve(AimMode mode, double value, out Shot shot, in MotionModel motion = default)
        {
            shot = default;
            fixed (Vector3* road = Waypoints.Span)
            fixed (Shot* result = &shot)
            {
                arc_aim aim = With(road);
                arc_motion* model = motion.Link(stackalloc long[motion.LinkLength]);
                Status status = mode switch
                {
                    AimMode.Speed => Native.arc_aim_with_speed(&aim, model, (float)value, result),
                    AimMode.Angle => Native.arc_aim_with_angle(&aim, model, (float)value, result),
                    AimMode.Time => Native.arc_aim_with_time(&aim, model, value, result),
                    AimMode.Apex => Native.arc_aim_with_apex(&aim, model, (float)value, result),
                    _ => Status.UnknownOption,
                };
                status.Answered();
                return status;
            }
        }

        /// <summary>Writes every shot, earliest first, unless they do not fit.</summary>
        /// <returns>How many there are.</returns>
        public readonly int SolveAll(AimMode mode, double value, Span<Shot> shots, in MotionModel motion = default)
        {
            fixed (Vector3* road = Waypoints.Span)
            fixed (Shot* results = shots)
            {
                arc_aim aim = With(road);
                arc_motion* model = motion.Link(stackalloc long[motion.LinkLength]);
                int count = 0;
                Status status = Native.arc_aim_all(&aim, model, mode, value, results, shots.Length, &count);
                return status == Status.BufferTooSmall || status.Answered() ? count : 0;
            }
        }

        /// <summary>Aims many shots with this aim's choice and limits. Each result has its own status.</summary>
        public readonly void SolveBatch(
            AimMode mode, ReadOnlySpan<AimItem> items, Span<AimResult> results, in MotionModel motion = default, Isa isa = Isa.Best)
        {
            Guard.Room(results.Length, items.Length, nameof(results));
            fixed (Vector3* road = Waypoints.Span)
            fixed (AimItem* input = items)
            fixed (AimResult* output = results)
            {
                arc_aim aim = With(road);
                arc_motion* model = motion.Link(stackalloc long[motion.LinkLength]);
                Native.arc_aim_batch(&aim, model, mode, input, items.Length, isa, output).Check();
            }
        }

        internal readonly arc_aim With(Vector3* pinnedWaypoints)
        {
            arc_aim aim = Raw;
            aim.waypoints = pinnedWaypoints;
            aim.waypoint_count = Waypoints.Length;
            return aim;
        }
    }

    public partial struct AimItem
    {
        /// <summary>A shot at a still target under the motion's whole gravity.</summary>
        public AimItem(Vector3 from, Vector3 to, float value) : this() => (From, To, Value) = (from, to, value);
    }
}
