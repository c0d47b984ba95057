using UnityEngine;

namespace Arcshot.Components
{
    /// <summary>Makes a kind's projectiles expire once they have flown a distance.</summary>
    [AddComponentMenu("Arcshot/Range")]
    public sealed class ArcRange : ArcKindPart
    {
        [Tooltip("Measured along the flight. The kind's lifetime still applies.")]
        [Min(0.001f)]
        public float range = 50;

        private float last;

        internal override bool HasChanged(ArcWorld host) => Changes.Take(ref last, range);

        internal override void Clear(ref Kind changed) => changed.Range = default(Kind).Range;

        internal override void Apply(ref Kind changed) => changed.Range = last;
    }
}
