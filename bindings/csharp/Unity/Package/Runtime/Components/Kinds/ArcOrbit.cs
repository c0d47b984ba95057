using UnityEngine;

namespace Arcshot.Components
{
    /// <summary>Makes a kind's projectiles circle a centre.</summary>
    [AddComponentMenu("Arcshot/Orbit")]
    public sealed class ArcOrbit : ArcKindPart
    {
        [Tooltip("Degrees a second.")]
        public float angularSpeed = 180;

        [Tooltip("They move out to this at their launch speed.")]
        [Min(0)]
        public float radius = 2;

        [Tooltip("The shooter is what its emitter ignores.")]
        public Attachment anchor = Attachment.Shooter;

        private Orbit last;

        internal override bool HasChanged(ArcWorld host) => Changes.Take(ref last, new Orbit { AngularSpeed = angularSpeed * Mathf.Deg2Rad, Radius = radius, Anchor = anchor, Axis = Axes.Up(host.is2D) });

        internal override void Clear(ref Kind changed) => changed.Orbit = null;

        internal override void Apply(ref Kind changed) => changed.Orbit = last;
    }
}
