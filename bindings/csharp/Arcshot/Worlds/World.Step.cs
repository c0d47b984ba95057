using System;
using Arcshot.Interop;

namespace Arcshot
{
    public sealed unsafe partial class World
    {
        private HostCast[] casts = Array.Empty<HostCast>();
        private HostHit[] answers = Array.Empty<HostHit>();

        /// <summary>Flies every projectile for <c>dt</c> seconds, and replaces the events.</summary>
        public void Step(double dt)
        {
            eventCount = -1;
            Native.arc_world_step(Handle, dt).Unless(Status.EventsDropped);
        }

        /// <summary>The same, against your engine's colliders too. If the caster throws, the step ends without them.</summary>
        public void Step(double dt, IBatchCaster caster)
        {
            Guard.NotNull(caster, nameof(caster));
            Begin(dt, StepOptions.HostCasts);
            try
            {
                for (int tasks; (tasks = NextRound()) > 0;)
                {
                    for (int task = 0; task < tasks; task++)
                    {
                        RunTask(task);
                    }
                    AnswerWith(caster);
                }
            }
            finally
            {
                End();
            }
        }

        /// <summary>Starts a step in parts, for a job system or your own casts.</summary>
        public void Begin(double dt, StepOptions options = StepOptions.None)
        {
            eventCount = -1;
            Native.arc_world_begin(Handle, dt, (int)options).Check();
        }

        /// <summary>Starts a round and gives its number of tasks, which is 0 once the step is done.</summary>
        public int NextRound()
        {
            int tasks;
            Native.arc_world_next_round(Handle, &tasks).Check();
            return tasks;
        }

        /// <summary>Runs one task of the round. Different tasks may run at once, on any threads.</summary>
        public void RunTask(int task) => Native.arc_world_run_task(Handle, task).Check();

        /// <summary>The casts that the round's tasks asked for, once all have run. The span is good until the next call.</summary>
        public ReadOnlySpan<HostCast> Casts()
        {
            arc_host_casts view;
            Native.arc_world_casts(Handle, &view).Check();
            ReadOnlySpan<HostCast> copy = Buffers.Copy(view.items, view.count, view.stride, ref casts);
            GC.KeepAlive(this);
            return copy;
        }

        /// <summary>Whether one of those casts should leave out the collider with this key. Any threads may ask.</summary>
        public bool LeavesOut(in HostCast cast, ulong key) => Native.arc_world_leaves_out(Handle, cast.Projectile, key) != 0;

        /// <summary>Answers all of those casts, in their order.</summary>
        public void Answer(ReadOnlySpan<HostHit> hits)
        {
            fixed (HostHit* input = hits)
            {
                Native.arc_world_answer(Handle, input, hits.Length).Check();
            }
        }

        /// <summary>Ends the step. Any work that is left is done here, without your colliders.</summary>
        public void End()
        {
            eventCount = -1;
            Native.arc_world_end(Handle).Unless(Status.EventsDropped);
        }

        private void AnswerWith(IBatchCaster caster)
        {
            ReadOnlySpan<HostCast> asked = Casts();
            if (!asked.IsEmpty)
            {
                Buffers.Reserve(ref answers, asked.Length);
                Span<HostHit> hits = answers.AsSpan(0, asked.Length);
                hits.Clear();
                caster.Cast(this, asked, hits);
                Answer(hits);
            }
        }
    }
}
