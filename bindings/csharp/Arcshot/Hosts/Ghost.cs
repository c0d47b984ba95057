using System;
using System.Numerics;

namespace Arcshot
{
    // Turns a prediction into legs, as a trace's are, so that it draws the same.
    internal sealed class Ghost
    {
        private Vector3[] positions = Array.Empty<Vector3>();
        private WorldEvent[] raised = new WorldEvent[16];

        // Returns how many legs there are, which is at least one.
        internal int Fly(World world, in Prediction prediction, ref Leg[] legs)
        {
            Buffers.Reserve(ref positions, Math.Clamp(prediction.Steps, 0, Constants.MaxPredictedSteps));
            Predicted flight;
            while ((flight = world.Predict(prediction, positions, raised)).EventCount > raised.Length)
            {
                Buffers.Reserve(ref raised, flight.EventCount);
            }
            Buffers.Reserve(ref legs, flight.Steps + flight.EventCount + 1);

            var leg = new Leg { Position = prediction.Launch.Position };
            int count = 0;
            int next = 0;
            for (int step = 0; step <= flight.Steps; step++)
            {
                double end = step < flight.Steps ? (step + 1) * prediction.Dt : double.MaxValue;
                for (; next < flight.EventCount && raised[next].Time <= end; next++)
                {
                    if (raised[next].Ended || raised[next].Type is WorldEventType.Hit or WorldEventType.Bounce)
                    {
                        legs[count++] = leg = LegTo(leg, raised[next]);
                    }
                }
                if (step < flight.Steps && !positions[step].Equals(leg.Position))
                {
                    legs[count++] = leg = LegTo(leg, end, positions[step], step + 1 < prediction.Steps ? LegEnd.Bend : LegEnd.Flying);
                }
            }
            if (count == 0)
            {
                legs[count++] = LegTo(leg, 0, leg.Position, LegEnd.Flying);
            }
            return count;
        }

        private static Leg LegTo(in Leg before, in WorldEvent corner)
        {
            LegEnd met = corner.Type == WorldEventType.Bounce ? LegEnd.Bounce : LegEnd.Hit;
            Leg leg = LegTo(before, corner.Time, corner.Position, corner.Collider == 0 ? LegEnd.Flying : met);
            (leg.Collider, leg.User, leg.Layer, leg.Part) = (corner.Collider, corner.ColliderUser, corner.Layer, corner.Part);
            (leg.Point, leg.Normal) = (corner.Point, corner.Normal);
            return leg;
        }

        private static Leg LegTo(in Leg before, double time, Vector3 position, LegEnd end)
        {
            Vector3 velocity = (position - before.Position) / (float)Math.Max(time - before.Time, 1e-6);
            return new Leg
            {
                End = end,
                StartTime = before.Time,
                StartPosition = before.Position,
                StartVelocity = velocity,
                Time = Math.Max(time, before.Time),
                Position = position,
                Velocity = velocity,
            };
        }
    }
}
