using System;
using System.Numerics;
using Arcshot.Interop;

namespace Arcshot
{
    /// <summary>
    /// A trace, teleport or clear shot against your own physics. Begin it, let <see cref="Run"/> do the casts
    /// or answer <see cref="Segments"/> yourself, then end it. One object serves any number of queries in turn.
    /// </summary>
    public sealed unsafe class Query
    {
        private readonly arc_query[] state = new arc_query[1];

        /// <summary>Starts a trace, whose segments stay within <c>tolerance</c> of the curve.</summary>
        public void Begin(in ShotTrace trace, float tolerance)
        {
            arc_trace raw = trace.With(stackalloc long[trace.Motion.LinkLength]);
            fixed (arc_query* query = state)
            {
                Native.arc_query_begin_trace(query, &raw, tolerance).Check();
            }
        }

        /// <summary>Starts a teleport.</summary>
        public void Begin(in Teleport teleport, float tolerance)
        {
            arc_teleport raw = teleport.With(stackalloc long[teleport.Motion.LinkLength]);
            fixed (arc_query* query = state)
            {
                Native.arc_query_begin_teleport(query, &raw, tolerance).Check();
            }
        }

        /// <summary>Starts a search for a clear shot.</summary>
        public void Begin(in Aim aim, in ClearShot search, float tolerance, in MotionModel motion = default)
        {
            fixed (Vector3* road = aim.Waypoints.Span)
            fixed (arc_query* query = state)
            {
                arc_aim rawAim = aim.With(road);
                arc_motion* model = motion.Link(stackalloc long[motion.LinkLength]);
                arc_clear_shot rawSearch = search.Raw;
                Native.arc_query_begin_clear_shot(query, &rawAim, model, &rawSearch, tolerance).Check();
            }
        }

        /// <summary>Says, once it has begun, how near a collider your casts can start and still be right.</summary>
        public void SetSkin(float skin)
        {
            fixed (arc_query* query = state)
            {
                Native.arc_query_set_skin(query, skin).Check();
            }
        }

        /// <summary>Writes the next segments to cast.</summary>
        /// <returns>How many were written; 0 once the query is done.</returns>
        public int Segments(Span<Segment> segments)
        {
            fixed (arc_query* query = state)
            fixed (Segment* output = segments)
            {
                int count;
                Native.arc_query_segments(query, output, segments.Length, &count).Check();
                return count;
            }
        }

        /// <summary>Takes the results for the first of those segments. Give a trace the same <c>legs</c> each time.</summary>
        public void Answer(ReadOnlySpan<Hit> hits, Span<Leg> legs = default)
        {
            fixed (arc_query* query = state)
            fixed (Hit* input = hits)
            fixed (Leg* output = legs)
            {
                Native.arc_query_answer(query, input, hits.Length, output, legs.Length).Check();
            }
        }

        /// <summary>Casts segments until the query is done. A trace writes its <c>legs</c>.</summary>
        public void Run(ICaster caster, Span<Leg> legs = default)
        {
            Guard.NotNull(caster, nameof(caster));
            Span<Segment> segments = stackalloc Segment[16];
            Span<Hit> hits = stackalloc Hit[16];
            for (int count; (count = Segments(segments)) > 0;)
            {
                int cast = 0;
                for (bool blocked = false; cast < count && !blocked; cast++)
                {
                    HostHit hit = caster.Cast(segments[cast]);
                    hits[cast] = new Hit { Collider = hit.Key, Fraction = hit.Fraction, Normal = hit.Normal, Layer = hit.Layer, Part = hit.Part };
                    blocked = hit.Key != 0;
                }
                Answer(hits[..cast], legs);
            }
        }

        /// <summary>How many legs the trace has, which may be more than were written.</summary>
        /// <exception cref="TraceTooLongException">It was cut short.</exception>
        public int EndTrace()
        {
            fixed (arc_query* query = state)
            {
                int count;
                Status status = Native.arc_query_end_trace(query, &count);
                return ShotTrace.Check(status, count);
            }
        }

        /// <summary>Where the teleport lands.</summary>
        public Landing EndTeleport()
        {
            fixed (arc_query* query = state)
            {
                Landing landing;
                Native.arc_query_end_teleport(query, &landing).Check();
                return landing;
            }
        }

        /// <summary>The result, as from <see cref="Scene.TryClearShot"/>.</summary>
        public bool EndClearShot(out Clearance clearance)
        {
            clearance = default;
            fixed (arc_query* query = state)
            fixed (Clearance* result = &clearance)
            {
                return Native.arc_query_end_clear_shot(query, result).Answered();
            }
        }
    }
}
