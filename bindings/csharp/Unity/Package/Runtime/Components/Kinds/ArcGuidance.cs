using System.Collections.Generic;
using UnityEngine;

namespace Arcshot.Components
{
    /// <summary>Makes a kind home on a target, or on the nearest mirrored collider of some layers.</summary>
    [AddComponentMenu("Arcshot/Guidance")]
    public sealed class ArcGuidance : ArcKindPart
    {
        public Transform? target;

        [Tooltip("With no target, each projectile takes the nearest collider on these.")]
        public LayerMask seeks;

        [Min(0)]
        public float seekRange = 50;

        [Tooltip("Its fastest turn, in degrees a second.")]
        [Min(0.001f)]
        public float turnRate = 180;

        [Tooltip("Head for where the target is going.")]
        public bool leads;

        [Tooltip("Seconds from its birth before it homes.")]
        [Min(0)]
        public float delay;

        public float acceleration;

        [Min(0)]
        public float maxSpeed = 100;

        private Steering last;

        internal override bool HasChanged(ArcWorld host) => Changes.Take(ref last, SteeringIn(host));

        internal override void Clear(ref Kind changed) => changed.Steering = default;

        internal override void Apply(ref Kind changed) => changed.Steering = last;

        protected override IEnumerable<string> WarningsIn(ArcWorld host) =>
            target == null && seeks == 0 ? new[] { "It has no target, and seeks no layers." } : base.WarningsIn(host);

        // A target with no mirrored collider is followed as a point.
        private Steering SteeringIn(ArcWorld host)
        {
            var steering = new Steering
            {
                HomingRate = turnRate * Mathf.Deg2Rad,
                Leads = leads,
                HomingDelay = delay,
                SeekLayers = seeks,
                SeekRange = seeks == 0 ? Constants.MaxMagnitude : seekRange,
                Acceleration = acceleration,
                MaxSpeed = maxSpeed,
                TurnAxis = Axes.Up(host.is2D), // which an ArcTracks turns about
            };
            if (target != null && target.gameObject.activeInHierarchy && (steering.Target = host.IdOf(target)) == 0)
            {
                (steering.Target, steering.TargetPoint) = (Constants.TargetPoint, Axes.Flatten(target.position, host.is2D));
            }
            return steering;
        }
    }
}
