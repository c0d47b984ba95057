using System;
using System.Numerics;
using Arcshot.Interop;

namespace Arcshot
{
    public sealed unsafe partial class Scene
    {
        /// <summary>Follows a shot through its bounces, and writes the legs that fit.</summary>
        /// <returns>How many legs there are.</returns>
        /// <exception cref="TraceTooLongException">It was cut short.</exception>
        public int Trace(in ShotTrace trace, Span<Leg> legs)
        {
            arc_trace raw = trace.With(stackalloc long[trace.Motion.LinkLength]);
            fixed (Leg* output = legs)
            {
                int count;
                Status status = Native.arc_trace_scene(Handle, &raw, output, legs.Length, &count);
                return ShotTrace.Check(status, count);
            }
        }

        /// <summary>Traces many launches in place of the trace's own, and writes the last leg of each.</summary>
        /// <exception cref="TraceTooLongException">At least one was cut short. Every last leg is written.</exception>
        public void TraceBatch(
            in ShotTrace trace, ReadOnlySpan<Vector3> starts, ReadOnlySpan<Vector3> velocities, Span<Leg> lastLegs, Isa isa = Isa.Best)
        {
            Guard.SameLength(velocities.Length, starts.Length, nameof(velocities));
            Guard.Room(lastLegs.Length, starts.Length, nameof(lastLegs));
            arc_trace raw = trace.With(stackalloc long[trace.Motion.LinkLength]);
            fixed (Vector3* from = starts, along = velocities)
            fixed (Leg* output = lastLegs)
            {
                ShotTrace.Check(Native.arc_trace_batch(Handle, &raw, from, along, starts.Length, isa, output), starts.Length);
            }
        }

        /// <summary>Where a teleport pointer lands, and whether a player can stand there.</summary>
        public Landing Teleport(in Teleport teleport)
        {
            arc_teleport raw = teleport.With(stackalloc long[teleport.Motion.LinkLength]);
            Landing landing;
            Native.arc_teleport_scene(Handle, &raw, &landing).Check();
            return landing;
        }

        /// <summary>Finds a shot that nothing blocks. If it returns false, the leg ends on what blocks the first one tried.</summary>
        public bool TryClearShot(in Aim aim, in ClearShot search, out Clearance clearance, in MotionModel motion = default)
        {
            clearance = default;
            fixed (Vector3* road = aim.Waypoints.Span)
            fixed (Clearance* result = &clearance)
            {
                arc_aim rawAim = aim.With(road);
                arc_motion* model = motion.Link(stackalloc long[motion.LinkLength]);
                arc_clear_shot rawSearch = search.Raw;
                return Native.arc_clear_shot_scene(Handle, &rawAim, model, &rawSearch, result).Answered();
            }
        }

        /// <summary>Searches for launches at <c>speed</c> that reach <c>to</c> by way of bounces, and writes the earliest that fit.</summary>
        /// <returns>How many were found.</returns>
        public int BankShots(in ShotTrace trace, Vector3 to, float speed, int maxBounces, Span<BankShot> shots)
        {
            arc_trace raw = trace.With(stackalloc long[trace.Motion.LinkLength]);
            fixed (BankShot* output = shots)
            {
                int count = 0;
                Status status = Native.arc_bank_shots(Handle, &raw, &to, speed, maxBounces, output, shots.Length, &count);
                return status == Status.BufferTooSmall || status.Unless(Status.OutOfReach) ? count : 0;
            }
        }
    }

    public unsafe partial struct Teleport
    {
        internal readonly arc_teleport With(Span<long> motionStorage)
        {
            arc_teleport teleport = Raw;
            teleport.motion = Motion.IsUnset ? null : Motion.Link(motionStorage);
            return teleport;
        }
    }

    public unsafe partial struct ShotTrace
    {
        internal static int Check(Status status, int count)
        {
            if (status == Status.TraceTooLong)
            {
                throw new TraceTooLongException(count);
            }
            status.Unless(Status.BufferTooSmall, "Trace");
            return count;
        }

        internal readonly arc_trace With(Span<long> motionStorage)
        {
            arc_trace trace = Raw;
            trace.motion = Motion.Link(motionStorage);
            return trace;
        }
    }
}
