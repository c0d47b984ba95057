using System;
using UnityEngine;

namespace Arcshot.Components
{
    /// <summary>Shows where a shot along this object's z axis, or in 2D its x axis, will fly and bounce.</summary>
    [AddComponentMenu("Arcshot/Bounce Preview")]
    public sealed class ArcBouncePreview : ArcPreviewLine
    {
        public bool is2D;

        [Tooltip("An object with the Rigidbody or Rigidbody2D whose flight to follow. Without one, the flight is a world's.")]
        public GameObject? projectile;

        [Tooltip("With a world, it shows a shot of that world's kind among its mirrored colliders. The kind gives the size and the bounces, and with a wave, an orbit or guidance, the layers too.")]
        public ArcWorld? world;

        [Min(0)]
        public int kind;

        [Min(0)]
        public float speed = 10, radius = 0.1f, seconds = 3, friction;

        [Range(0, 1)]
        public float restitution = 0.6f;

        [Min(0)]
        public int maxBounces = 3;

        /// <summary>The launch velocity that is shown.</summary>
        public Vector3 Velocity => Axes.Heading(transform, world != null ? world.is2D : is2D) * speed;

        private MotionModel Motion
        {
            get
            {
                if (projectile != null && projectile.TryGetComponent(out Rigidbody body))
                {
                    return body.GetMotion();
                }
                return projectile != null && projectile.TryGetComponent(out Rigidbody2D flat)
                    ? flat.GetMotion()
                    : new MotionModel { Gravity = Axes.Gravity(is2D) };
            }
        }

        protected override Leg Follow(out bool isMarked)
        {
            isMarked = true;
            if (world != null)
            {
                return FollowKind(world);
            }
            Caster.Is2D = is2D;
            Preview.Skin = Caster.Skin;
            var trace = new ShotTrace
            {
                From = transform.position,
                Velocity = Velocity,
                Motion = Motion,
                Radius = radius,
                Time = seconds,
                Layers = layers,
                BounceLayers = layers,
                MaxBounces = maxBounces,
                Restitution = restitution,
                Friction = friction,
            };
            return Preview.Trace(trace, Caster);
        }

        private Leg FollowKind(ArcWorld host)
        {
            ulong ignore = host.IgnoreKey(shooter != null ? shooter : Bodies.HolderOf(transform));
            var trace = new ShotTrace { From = transform.position, Velocity = Velocity, Time = seconds, Layers = layers, Ignore = ignore };
            return Preview.TryTrace(host.World, kind, trace, out Leg last) ? last : Preview.Predict(host.World, new Prediction
            {
                Kind = kind,
                Dt = Time.fixedDeltaTime,
                Steps = (int)Math.Ceiling(seconds / Time.fixedDeltaTime),
                Launch = new Launch(transform.position, Velocity),
                Settings = new ProjectileSettings { Ignore = ignore },
            });
        }
    }
}
