using System;
using System.Numerics;

namespace Arcshot
{
    /// <summary>Follows a shot or a teleport arc through your engine's physics, and keeps the line to draw.</summary>
    public sealed class Preview
    {
        private readonly Query query = new Query();
        private readonly Ghost ghost = new Ghost();
        private Leg[] legs = new Leg[16];
        private Vector3[] points = new Vector3[64];
        private int legCount, pointCount;

        /// <summary>How far the casts and the line may stray from the true curve.</summary>
        public float Tolerance { get; set; } = 0.01f;

        /// <summary>How far a shot that bounces keeps off your colliders, for casts that are wrong from nearer.</summary>
        public float Skin { get; set; }

        /// <summary>The last flight's legs.</summary>
        public ReadOnlySpan<Leg> Legs => legs.AsSpan(0, legCount);

        /// <summary>The last flight's line.</summary>
        public ReadOnlySpan<Vector3> Points => points.AsSpan(0, pointCount);

        /// <summary>Follows a shot, and gives its last leg.</summary>
        /// <exception cref="TraceTooLongException">It was cut short, and there is no line.</exception>
        public Leg Trace(in ShotTrace trace, ICaster caster)
        {
            int count = 0;
            legCount = pointCount = 0;
            do
            {
                Buffers.Reserve(ref legs, count);
                query.Begin(trace, Tolerance);
                query.SetSkin(trace.BounceLayers == 0 ? 0 : Skin);
                query.Run(caster, legs);
                count = query.EndTrace();
            }
            while (count > legs.Length);
            DrawLegs(count);
            return legs[count - 1];
        }

        /// <summary>Follows a shot of one of a world's kinds through that world's scene, and gives its last leg.</summary>
        /// <exception cref="TraceTooLongException">It was cut short, and there is no line.</exception>
        public Leg Trace(World world, int kind, in ShotTrace trace)
        {
            (TryTrace(world, kind, trace, out Leg last) ? Status.Ok : Status.NeedsStep).Check();
            return last;
        }

        /// <summary>The same, but false for a kind that only <see cref="Predict"/> can follow, such as one with a wave.</summary>
        public bool TryTrace(World world, int kind, in ShotTrace trace, out Leg last)
        {
            Guard.NotNull(world, nameof(world));
            int count = 0;
            Status status;
            legCount = pointCount = 0;
            last = default;
            do
            {
                Buffers.Reserve(ref legs, count);
                status = world.Trace(kind, trace, legs, out count);
            }
            while (status != Status.NeedsStep && ShotTrace.Check(status, count) > legs.Length);
            if (status == Status.NeedsStep)
            {
                return false;
            }
            DrawLegs(count);
            last = legs[count - 1];
            return true;
        }

        /// <summary>Follows a prediction, with a straight leg to each bounce and to the end of each step, and gives its last leg.</summary>
        public Leg Predict(World world, in Prediction prediction)
        {
            legCount = pointCount = 0;
            DrawLegs(ghost.Fly(Guard.NotNull(world, nameof(world)), prediction, ref legs));
            return legs[legCount - 1];
        }

        /// <summary>Follows a teleport pointer, and gives its landing.</summary>
        public Landing Teleport(in Teleport teleport, ICaster caster)
        {
            query.Begin(teleport, Tolerance);
            query.Run(caster);
            Landing landing = query.EndTeleport();
            if (landing.Leg.StartTime > 0) // through air or fields, that leg is only the last of many
            {
                Vector3 velocity = default(Vector3).DirectionTo(teleport.Direction, teleport.Up) * landing.Speed;
                Trace(new ShotTrace { From = teleport.From, Velocity = velocity, Motion = teleport.Motion, Time = landing.Leg.Time, Layers = 0 }, caster);
            }
            else
            {
                legs[0] = landing.Leg;
                DrawLegs(1);
            }
            return landing;
        }

        private void DrawLegs(int count)
        {
            legCount = count;
            while ((pointCount = Draw.Line(Legs, Tolerance, points)) > points.Length)
            {
                Buffers.Reserve(ref points, pointCount);
            }
        }
    }
}
