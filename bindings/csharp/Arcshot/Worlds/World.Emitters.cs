using System;
using System.Numerics;
using System.Text;
using Arcshot.Interop;

namespace Arcshot
{
    // An emitter's id goes stale once it has nothing left to do, and the calls on it then return false.
    public sealed unsafe partial class World
    {
        /// <summary>Starts firing volleys, and gives the emitter's id.</summary>
        public ulong StartEmitter(in EmitterOptions options)
        {
            arc_volley volley = options.Volley.Raw;
            arc_emitter_options raw = options.Raw;
            raw.volley = &volley;
            ulong id;
            Native.arc_world_start_emitter(Handle, &raw, &id).Check();
            return id;
        }

        /// <summary>Starts a BulletML pattern, and gives its emitter's id. The world keeps its own copy of the pattern.</summary>
        public ulong StartPattern(Pattern pattern, in PatternOptions options = default)
        {
            Guard.NotNull(pattern, nameof(pattern));
            string action = options.Action ?? "";
            int size = Encoding.UTF8.GetByteCount(action);
            Span<byte> label = size < 256 ? stackalloc byte[size + 1] : new byte[size + 1];
            label[Encoding.UTF8.GetBytes(action, label)] = 0;
            fixed (byte* text = label)
            fixed (int* kinds = options.Kinds.Span)
            {
                arc_pattern_options raw = options.Raw;
                raw.action = size == 0 ? null : text;
                raw.kinds = kinds;
                raw.kind_count = options.Kinds.Length;
                ulong id;
                Native.arc_world_start_pattern(Handle, pattern.Handle, &raw, &id).Check();
                return id;
            }
        }

        /// <summary>Lets a world that has never run a pattern restore a snapshot that uses it.</summary>
        public void AddPattern(Pattern pattern) =>
            Native.arc_world_add_pattern(Handle, Guard.NotNull(pattern, nameof(pattern)).Handle).Check();

        /// <summary>Places an emitter, which then goes on at <c>velocity</c>; false if it has ended.</summary>
        public bool MoveEmitter(ulong id, Vector3 position, Vector3 velocity = default) =>
            Native.arc_world_move_emitter(Handle, id, &position, &velocity).Unless(Status.StaleId);

        /// <summary>Places an emitter's target, which then goes on at <c>velocity</c>; false if it has ended.</summary>
        public bool AimEmitter(ulong id, Vector3 target, Vector3 velocity = default) =>
            Native.arc_world_aim_emitter(Handle, id, &target, &velocity).Unless(Status.StaleId);

        /// <summary>Sets the direction of an emitter of volleys; false if it has ended.</summary>
        public bool TurnEmitter(ulong id, Vector3 direction) => Native.arc_world_turn_emitter(Handle, id, &direction).Unless(Status.StaleId);

        /// <summary>Turns a pattern's own shots, so that their direction 0 is along <c>up</c>; false if it has ended.</summary>
        public bool TurnPattern(ulong id, Vector3 up) => Native.arc_world_turn_pattern(Handle, id, &up).Unless(Status.StaleId);

        /// <summary>Holds a pattern's own scripts where they are, or lets them go on; false if it has ended.</summary>
        public bool PausePattern(ulong id, bool paused = true) => Native.arc_world_pause_pattern(Handle, id, paused ? 1 : 0).Unless(Status.StaleId);

        /// <summary>Sets a pattern's $rank, 0 to 1; false if it has ended.</summary>
        public bool RankEmitter(ulong id, double rank) => Native.arc_world_rank_emitter(Handle, id, rank).Unless(Status.StaleId);

        /// <summary>Holds the trigger of an emitter that is <c>OnDemand</c> for the next step; false if it has ended.</summary>
        public bool FireEmitter(ulong id) => Native.arc_world_fire_emitter(Handle, id).Unless(Status.StaleId);

        /// <summary>Reads an emitter of volleys back, ready for <see cref="SetEmitter"/>; false if it has ended.</summary>
        public bool TryReadEmitterOptions(ulong id, out EmitterOptions options)
        {
            arc_emitter_options raw = default(EmitterOptions).Raw;
            arc_volley volley = default(Volley).Raw;
            bool found = Native.arc_world_read_emitter_options(Handle, id, &raw, &volley).Unless(Status.StaleId);
            raw.volley = null;
            options = found ? new EmitterOptions(raw) { Volley = new Volley(volley) } : default;
            return found;
        }

        /// <summary>Changes an emitter of volleys, which keeps its velocity, its cooldown and its count of volleys; false if it has ended.</summary>
        public bool SetEmitter(ulong id, in EmitterOptions options)
        {
            arc_volley volley = options.Volley.Raw;
            arc_emitter_options raw = options.Raw;
            raw.volley = &volley;
            return Native.arc_world_set_emitter(Handle, id, &raw).Unless(Status.StaleId);
        }

        /// <summary>Reads an emitter; false if it has ended.</summary>
        public bool TryReadEmitter(ulong id, out EmitterState emitter)
        {
            emitter = default;
            fixed (EmitterState* output = &emitter)
            {
                return Native.arc_world_read_emitter(Handle, id, output).Unless(Status.StaleId);
            }
        }

        /// <summary>Stops an emitter, or removes the bullets of one that has ended; false for an id that the world never gave.</summary>
        public bool StopEmitter(ulong id, StopMode mode = StopMode.Emitter) =>
            Native.arc_world_stop_emitter(Handle, id, mode).Unless(Status.StaleId);

        /// <summary>The cause of one of the last step's <c>Fault</c> events.</summary>
        public EmitterFault FaultOf(in WorldEvent fault)
        {
            if (fault.Type != WorldEventType.Fault)
            {
                throw new ArgumentException("This event is not a fault.", nameof(fault));
            }
            EmitterFault cause;
            Native.arc_world_emitter_fault(Handle, fault.Part, &cause).Check();
            return cause;
        }
    }

    public partial struct PatternOptions
    {
        /// <summary>A kind for each of the pattern's bullet labels, in their order.</summary>
        public ReadOnlyMemory<int> Kinds { get; set; }

        /// <summary>The label of the action to run. By default, every top action runs.</summary>
        public string? Action { get; set; }
    }
}
