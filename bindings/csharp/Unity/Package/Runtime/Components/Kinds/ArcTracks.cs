using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Arcshot.Components
{
    /// <summary>Makes a kind's speed, turn and radius follow curves over each projectile's age, in seconds.</summary>
    [AddComponentMenu("Arcshot/Tracks")]
    public sealed class ArcTracks : ArcKindPart
    {
        [Tooltip("A multiple of the launch speed; below 0 it flies back. A curve with no keys does nothing.")]
        public AnimationCurve? speed = new AnimationCurve();

        [Tooltip("Degrees a second, about y, or in 2D about z.")]
        public AnimationCurve? turn = new AnimationCurve();

        [Tooltip("The radius that it hits with. It is not drawn any larger.")]
        public AnimationCurve? radius = new AnimationCurve();

        private readonly CurveTrack speeds = new CurveTrack(nameof(speed), 1);
        private readonly CurveTrack turns = new CurveTrack(nameof(turn), Mathf.Deg2Rad);
        private readonly CurveTrack radii = new CurveTrack(nameof(radius), 1);
        private Vector3 axis;

        internal override bool HasChanged(ArcWorld host) =>
            speeds.Take(speed) | turns.Take(turn) | radii.Take(radius) | Changes.Take(ref axis, Axes.Up(host.is2D));

        internal override void Clear(ref Kind changed) => changed.Tracks = null;

        internal override void Apply(ref Kind changed)
        {
            changed.Tracks = new Tracks { Speed = speeds.Keys, Turn = turns.Keys, Radius = radii.Keys };
            if (!turns.Keys.IsEmpty)
            {
                changed.Steering.TurnAxis = axis;
            }
        }

        protected override IEnumerable<string> WarningsIn(ArcWorld host) =>
            base.WarningsIn(host).Concat(new[] { speeds.FaultOf(speed), turns.FaultOf(turn), radii.FaultOf(radius) }.OfType<string>());
    }
}
