using System;
using UnityEngine;

namespace Arcshot.Components
{
    // An AnimationCurve as the keys of a kind's track. Both are cubic Hermite splines. It reads key by
    // key, since a curve's `keys` is a new array each time.
    internal sealed class CurveTrack
    {
        private readonly string name;
        private readonly float unit;
        private readonly TrackKey[] keys = new TrackKey[Constants.MaxKindKeys];
        private int count;

        internal CurveTrack(string name, float unit) => (this.name, this.unit) = (name, unit);

        internal ReadOnlyMemory<TrackKey> Keys => keys.AsMemory(0, count);

        // Why no track can follow it, or null.
        internal string? FaultOf(AnimationCurve? curve)
        {
            if (curve == null || curve.length == 0)
            {
                return null;
            }
            if (Repeats(curve.preWrapMode) || Repeats(curve.postWrapMode))
            {
                return $"Its {name} curve repeats. Set both of its ends to Clamp.";
            }
            int needed = curve.length;
            for (int i = 0; i < curve.length; i++)
            {
                if (curve[i].weightedMode != WeightedMode.None)
                {
                    return $"Its {name} curve has a weighted tangent. Turn off Weighted.";
                }
                needed += StepsTo(curve, i) ? 1 : 0;
            }
            return needed > keys.Length ? $"Its {name} curve has more than {keys.Length} keys, where a step counts as two." : null;
        }

        // Reads a curve, and says whether it differs from the last.
        internal bool Take(AnimationCurve? curve)
        {
            if (FaultOf(curve) is string fault)
            {
                throw new ArgumentException(fault);
            }
            bool differs = false;
            int used = 0;
            for (int i = 0; curve != null && i < curve.length; i++)
            {
                Keyframe key = curve[i];
                if (StepsTo(curve, i))
                {
                    differs |= Changes.Take(ref keys[used++], new TrackKey(key.time, unit * curve[i - 1].value));
                }
                float slopeOut = StepsTo(curve, i + 1) ? 0 : Slope(key.outTangent);
                differs |= Changes.Take(ref keys[used++], new TrackKey(key.time, unit * key.value, Slope(key.inTangent), slopeOut));
            }
            return Changes.Take(ref count, used) || differs;
        }

        private static bool Repeats(WrapMode mode) => mode is WrapMode.Loop or WrapMode.PingPong;

        // A Constant tangent is infinite, and holds the value before it. A track does that with two keys at one time.
        private static bool StepsTo(AnimationCurve curve, int index) =>
            index > 0 && index < curve.length && (float.IsInfinity(curve[index - 1].outTangent) || float.IsInfinity(curve[index].inTangent));

        private float Slope(float tangent) => float.IsInfinity(tangent) ? 0 : unit * tangent;
    }
}
