using UnityEngine;

namespace Arcshot.Components
{
    /// <summary>Makes a kind's projectiles swing from side to side as they fly.</summary>
    [AddComponentMenu("Arcshot/Wave")]
    public sealed class ArcWave : ArcKindPart
    {
        [Tooltip("How far it swings to each side.")]
        public float amplitude = 1;

        [Tooltip("Swings a second.")]
        [Min(0)]
        public float frequency = 1;

        [Tooltip("In 3D, how far it swings up and down. Make it the amplitude for a corkscrew.")]
        public float helix;

        [Tooltip("Degrees from each shot of a volley to the next. 180 braids two shots.")]
        public float phaseStep;

        private Wave last;

        internal override bool HasChanged(ArcWorld host) => Changes.Take(ref last, new Wave
        {
            Amplitude = amplitude,
            Frequency = frequency,
            Helix = host.is2D ? 0 : helix,
            PhaseStep = phaseStep * Mathf.Deg2Rad,
            Axis = Axes.Up(host.is2D),
        });

        internal override void Clear(ref Kind changed) => changed.Wave = null;

        internal override void Apply(ref Kind changed) => changed.Wave = last;
    }
}
