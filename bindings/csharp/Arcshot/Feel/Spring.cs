using System;
using Arcshot.Interop;

namespace Arcshot
{
    public unsafe partial struct Spring
    {
        /// <summary>Puts a classic spring at rest on a position, or by default on zero or no rotation.</summary>
        public Spring(SpringSpace space, SpringValue? position = null)
        {
            SpringValue start = position.GetValueOrDefault();
            Spring spring;
            Native.arc_spring_init(&spring, space, position.HasValue ? &start : null).Check(nameof(Spring));
            this = spring;
        }

        /// <summary>Seconds until it rests if left alone, or infinity if it never will.</summary>
        public readonly double TimeToRest
        {
            get
            {
                Spring spring = this;
                double time;
                return Native.arc_spring_time_to_rest(&spring, &time).Unless(Status.NeverSettles) ? time : double.PositiveInfinity;
            }
        }

        /// <summary>Changes its feel, even in motion.</summary>
        public void Tune(Tuning by, double first, double second)
        {
            fixed (Spring* spring = &this)
            {
                Native.arc_spring_tune(spring, by, first, second).Check();
            }
        }

        /// <summary>Makes it snap to rest once it lacks the energy to get this far from its target.</summary>
        public void SetRestDistance(double distance)
        {
            fixed (Spring* spring = &this)
            {
                Native.arc_spring_set_rest_distance(spring, distance).Check();
            }
        }

        /// <summary>Moves the target, and keeps the position and the velocity.</summary>
        public void Retarget(SpringValue value)
        {
            fixed (Spring* spring = &this)
            {
                Native.arc_spring_retarget(spring, &value).Check();
            }
        }

        /// <summary>Adds to the velocity.</summary>
        public void Nudge(SpringValue value)
        {
            fixed (Spring* spring = &this)
            {
                Native.arc_spring_nudge(spring, &value).Check();
            }
        }

        /// <summary>Holds it in place. Call it each frame of a drag, with the seconds since the last call.</summary>
        public void Hold(SpringValue value, double dt)
        {
            fixed (Spring* spring = &this)
            {
                Native.arc_spring_hold(spring, &value, dt).Check();
            }
        }

        /// <summary>Lets go, with this share of the drag's velocity.</summary>
        public void Release(double share = 1)
        {
            fixed (Spring* spring = &this)
            {
                Native.arc_spring_release(spring, share).Check();
            }
        }

        /// <summary>Moves it on by <c>dt</c> seconds.</summary>
        public void Step(double dt)
        {
            fixed (Spring* spring = &this)
            {
                Native.arc_spring_step(spring, dt).Check();
            }
        }

        /// <summary>A step in which the target moves steadily to <c>value</c>. The lag is the same at any frame rate.</summary>
        public void Follow(SpringValue value, double dt)
        {
            fixed (Spring* spring = &this)
            {
                Native.arc_spring_follow(spring, &value, dt).Check();
            }
        }

        /// <summary>Keys that follow one component, 0 to 3, within <c>tolerance</c>, until it rests or for <c>longest</c> seconds.</summary>
        public readonly TrackKey[] Bake(int component = 0, double longest = 10, double tolerance = 0.001)
        {
            var keys = new TrackKey[Bake(default, component, longest, tolerance)];
            Bake(keys, component, longest, tolerance);
            return keys;
        }

        /// <summary>Writes those keys, unless they do not fit.</summary>
        /// <returns>How many there are.</returns>
        public readonly int Bake(Span<TrackKey> keys, int component, double longest, double tolerance)
        {
            Spring spring = this;
            fixed (TrackKey* output = keys)
            {
                int count;
                Native.arc_track_bake(&spring, component, longest, tolerance, output, keys.Length, &count).Unless(Status.BufferTooSmall);
                return count;
            }
        }
    }

    public unsafe partial struct SpringBatch
    {
        /// <summary>Steps many springs of one dimension, each with its own frequency in Hz and damping ratio.</summary>
        public readonly void Step(
            Span<float> positions, Span<float> velocities, ReadOnlySpan<float> targets,
            ReadOnlySpan<float> frequencies, ReadOnlySpan<float> ratios, double dt)
        {
            int count = CountOf(positions, velocities, targets, frequencies, ratios);
            arc_spring_batch batch = Raw;
            fixed (float* p = positions, v = velocities, t = targets, f = frequencies, r = ratios)
            {
                Native.arc_spring_batch_step(&batch, p, v, t, f, r, count, dt).Check();
            }
        }

        /// <summary>As <see cref="Step"/>, but each target goes steadily from its last place during the step.</summary>
        public readonly void Follow(
            Span<float> positions, Span<float> velocities, ReadOnlySpan<float> lastTargets, ReadOnlySpan<float> targets,
            ReadOnlySpan<float> frequencies, ReadOnlySpan<float> ratios, double dt)
        {
            int count = CountOf(positions, velocities, targets, frequencies, ratios);
            Guard.SameLength(lastTargets.Length, count, nameof(lastTargets));
            arc_spring_batch batch = Raw;
            fixed (float* p = positions, v = velocities, l = lastTargets, t = targets, f = frequencies, r = ratios)
            {
                Native.arc_spring_batch_follow(&batch, p, v, l, t, f, r, count, dt).Check();
            }
        }

        private static int CountOf(
            Span<float> positions, Span<float> velocities, ReadOnlySpan<float> targets,
            ReadOnlySpan<float> frequencies, ReadOnlySpan<float> ratios)
        {
            int count = positions.Length;
            Guard.SameLength(velocities.Length, count, nameof(velocities));
            Guard.SameLength(targets.Length, count, nameof(targets));
            Guard.SameLength(frequencies.Length, count, nameof(frequencies));
            Guard.SameLength(ratios.Length, count, nameof(ratios));
            return count;
        }
    }

    public unsafe partial struct SpringLink
    {
        /// <summary>Moves both ends on by <c>dt</c> seconds.</summary>
        public readonly void Step(ref LinkEnd a, ref LinkEnd b, double dt)
        {
            arc_joint joint = Raw;
            fixed (LinkEnd* first = &a, second = &b)
            {
                Native.arc_joint_step(&joint, first, second, dt).Check();
            }
        }
    }

    /// <summary>Keys joined by cubic Hermite curves.</summary>
    public static unsafe class Track
    {
        /// <summary>The value at <c>time</c>.</summary>
        public static float Sample(ReadOnlySpan<TrackKey> keys, double time, Playback playback = Playback.Once)
        {
            fixed (TrackKey* input = keys)
            {
                float value;
                Native.arc_track_sample(input, keys.Length, playback, time, &value).Check();
                return value;
            }
        }
    }
}
