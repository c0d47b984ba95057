using System;
using System.Collections.Generic;
using System.Linq;
using Arcshot.Components;
using UnityEngine;
using static Arcshot.Tests.Expect;
using static Arcshot.Tests.Fixture;

namespace Arcshot.Tests
{
    public static class GunTests
    {
        public static void AHeldTriggerFiresAtTheCooldownAtAnyFrameRate()
        {
            foreach (int rate in new[] { 20, 50, 144 })
            {
                ArcWorld world = MakeWorld();
                ArcEmitter gun = Make<ArcEmitter>();
                (gun.onDemand, gun.interval) = (true, 0.07f);
                Player.Run(9);
                Equal(0, world.World.Count());
                for (int frame = 0; frame < 2 * rate; frame++)
                {
                    gun.Fire();
                    Player.Run(1, 1f / rate);
                }
                Player.Run(50);
                Equal(29, world.World.Count());
                gun.Fire();
                Player.Run(50, 1f / rate);
                Equal(30, world.World.Count());
                Player.Reset();
            }
            Throws<InvalidOperationException>(Make<ArcEmitter>().Fire);
        }

        public static void AGunMissesItsHolderAimsAtAShapeAndSaysWhoFired()
        {
            ArcWorld world = MakeWorld();
            ArcEmitter gun = Under<ArcEmitter>(Make<CharacterController>());
            SphereCollider enemy = Make<SphereCollider>(V(5, -3));
            (enemy.center, gun.target) = (V(0, 3), enemy.transform);
            List<WorldEvent> events = Listen(world);
            Player.Run(30);
            Equal((enemy, gun), (world.ColliderOf(events[0]), world.ShooterOf(events[0])));
        }

        public static void EmittersAndKindsFollowTheirFields()
        {
            ArcWorld world = MakeWorld();
            ArcEmitter gun = Make<ArcEmitter>();
            Player.Run(1);
            Kind scripted = world.World.ReadKind(0);
            scripted.Range = 77;
            world.World.SetKind(0, scripted);
            (gun.kind, gun.levels, world.kinds[0].radius) = (0, new[] { new ArcEmitter.Level { shape = VolleyShape.Ring, count = 5 } }, 0.3f);
            Player.Run(12);
            Equal((6, 0.3f, 77), (world.World.Count(), world.World.ReadKind(0).Radius, world.World.ReadKind(0).Range));
            world.kinds[0].radius = -1;
            Player.Run(5);
            LoggedOnce("stays as it was");
        }

        public static void AGuidedShellSeeksAndBurstsIntoFragments()
        {
            ArcWorld world = MakeWorld();
            world.kinds = new[] { world.kinds[0], new ProjectileKind { stopsOn = 0 } };
            Under<ArcGuidance>(world).seeks = 1;
            ArcTrigger fuse = Under<ArcTrigger>(world);
            (fuse.burstRadius, fuse.childKind, fuse.levels) = (3, 1, new[] { new ArcEmitter.Level { shape = VolleyShape.Ring, count = 8 } });
            Component enemy = Make<SphereCollider>(V(9, 0, 9)), bystander = Make<SphereCollider>(V(11, 0, 11));
            List<WorldEvent> events = Listen(world);
            world.World.Spawn(0, V(0, 0), V(10, 0));
            Player.Run(90);
            True(events.Where(each => each.Type == WorldEventType.Burst).Select(each => world.ColliderOf(each)).SequenceEqual(new[] { enemy, bystander }));
            Equal(8, world.World.Count(1));
            fuse.enabled = false;
            Equal(0, world.World.ReadKind(0).Triggers.Length);
        }

        public static void APartWithABadFieldStopsAndTheWorldGoesOn()
        {
            ArcWorld world = MakeWorld();
            ArcTrigger fuse = Under<ArcTrigger>(world);
            fuse.childKind = 0;
            world.World.Spawn(0, V(0, 0), V(1, 0));
            fuse.levels = new ArcEmitter.Level[5];
            Player.Run(50);
            LoggedOnce("turned itself off");
            Near(1, Graphics.Drawn.Single().m03, 0.03);
        }

        public static void EachPartWorksAsItIsAddedWhereverItStands()
        {
            Func<ArcWorld, ArcKindPart>[] parts =
            {
                world => Under<ArcAir>(world), world => Under<ArcField>(world), world => Under<ArcBeam>(world),
                world => Under<ArcOrbit>(world), world => Under<ArcGuidance>(world), world => Under<ArcTrigger>(world),
                world => Under<ArcWave>(world), world => Under<ArcTracks>(world),
                world => Under<ArcRange>(world), world => Under<ArcShootable>(world),
            };
            for (int i = 0; i < 4 * parts.Length; i++)
            {
                ArcWorld world = Make<ArcWorld>();
                world.is2D = i % 2 == 0;
                ArcKindPart part = parts[i / 4](world);
                part.transform.SetPositionAndRotation(V(1, 2, 3), Quaternion.Euler(10, 20, 30));
                if (i % 4 < 2 && part is ArcField field)
                {
                    field.size = V(4, 4, world.is2D ? 0 : 4);
                }
                Under<ArcEmitter>(world.is2D ? Make<CircleCollider2D>() : Make<SphereCollider>()).volleys = 1;
                Player.Run(3);
                Equal((true, 1), (part.enabled, world.World.Count()));
                Player.Reset();
            }
        }

        public static void AirAndFieldsBendAFlightAndItsPreview()
        {
            ArcWorld world = MakeWorld();
            world.kinds[0].gravityScale = 1;
            MakeFloor();
            (Under<ArcAir>(world).flies, Under<ArcField>(world, V(0, 3, 9)).gravity) = (ArcAir.Preset.Ball, V(9, 0));
            ArcBouncePreview preview = Make<LineRenderer>(V(0, 5)).gameObject.AddComponent<ArcBouncePreview>();
            (preview.world, preview.speed) = (world, 20);
            List<WorldEvent> events = Listen(world);
            world.World.Spawn(0, V(0, 5), preview.Velocity);
            Player.Run(99);
            Close(events[0].Position, preview.Preview.Points[^1], 0.02f);
            True(events[0].Position.x > 1 && events[0].Position.z < 19.6, "in a vacuum it lands at (0, 20)");
        }

        public static void ABeamIsStretchedToWhatItHits()
        {
            ArcWorld world = MakeWorld();
            Under<ArcBeam>(world);
            Make<BoxCollider>(V(10.6f, 0));
            world.World.Spawn(0, V(0, 0), V(1, 0));
            Player.Run(3, 0.021f);
            Close(V(10, 0), Graphics.Drawn.Single().MultiplyPoint3x4(V(0, 0, 0.5f)));
            Near(0.2, Graphics.Drawn[0].m11);
        }

        public static void AnOrbitGoesWithItsShooter()
        {
            ArcWorld world = MakeWorld(is2D: true);
            Under<ArcOrbit>(world);
            Component player = Make<CircleCollider2D>();
            Under<ArcEmitter>(player).volleys = 1;
            for (int i = 0; i < 50; i++)
            {
                player.transform.position += V(0.2f, 0);
                Player.Run(1);
            }
            Near(2, (Graphics.Drawn.Single().MultiplyPoint3x4(default) - player.transform.position).magnitude, 0.21);
        }
    }
}
