using System.Collections.Generic;
using System.Linq;
using Arcshot.Components;
using UnityEngine;
using static Arcshot.Tests.Expect;
using static Arcshot.Tests.Fixture;

namespace Arcshot.Tests
{
    public static class WeaponTests
    {
        public static void AProjectileIsNeverTakenForACollider()
        {
            ArcWorld world = Make<ArcWorld>();
            Component wall = Make<BoxCollider>(V(0, 50));
            ulong key = world.Caster.Keys.KeyOf(wall);
            Equal(wall, world.ColliderOf(new WorldEvent { Type = WorldEventType.Burst, ColliderUser = key }));

            var events = new List<WorldEvent>();
            world.Happened += events.Add;
            world.physicsLayers = 0;
            world.World.Spawn(world.World.AddKind(new Kind { Radius = 1, Layer = 3 }), V(3, 0), default, key);
            world.World.Spawn(world.World.AddKind(default), default, V(100, 0), key);
            Player.Run(5);
            Equal(2, events.FindAll(each => each.ColliderUser == key).Count);
            True(events.TrueForAll(each => world.ColliderOf(each) == null));
        }

        public static void AKindExpiresAtItsRange()
        {
            ArcWorld world = MakeWorld();
            ArcRange limit = Under<ArcRange>(world);
            Equal(0, Shoot(world).Count);
            limit.range = 7;
            WorldEvent end = Shoot(world).Single();
            Equal(WorldEventType.Expired, end.Type);
            Close(V(-2, 0), end.Position);
            limit.enabled = false;
            Equal(0, Shoot(world).Count);
        }

        public static void AKindIsShotDownByThoseThatStopOnItsLayer()
        {
            ArcWorld world = MakeWorld();
            world.kinds = new[] { world.kinds[0], new ProjectileKind { gravityScale = 0 } };
            world.kinds[0].stopsOn = 1 << 5;
            ArcShootable rockets = Under<ArcShootable>(world);
            (rockets.kind, rockets.layer) = (1, 6);
            ulong rocket = world.World.Spawn(1, V(0, 0), V(0, 0));
            Equal(0, Shoot(world).Count);
            rockets.layer = 5;
            Equal(rocket, Shoot(world).Single(each => each.Type == WorldEventType.ShotDown).Projectile);
            world.World.Spawn(1, V(0, 0), V(0, 0));
            rockets.enabled = false;
            Equal(0, Shoot(world).Count);
        }

        public static void GuidanceLeadsOnlyIfAsked()
        {
            ArcWorld world = MakeWorld();
            ArcGuidance guidance = Under<ArcGuidance>(world);
            Equal(default(Steering).Leads, world.World.ReadKind(0).Steering.Leads);
            guidance.leads = true;
            Player.Run(1);
            True(world.World.ReadKind(0).Steering.Leads);
        }

        public static void ATriggersFaultIsLogged()
        {
            ArcWorld world = Make<ArcWorld>();
            var again = new Trigger { On = Occasions.Expiry, Kind = world.World.KindCount };
            world.World.Spawn(world.World.AddKind(new Kind { Lifetime = 0.001, Triggers = new[] { again } }), V(0, 0), V(0, 0));
            Player.Run(5);
            LoggedOnce("A trigger did not fire");
        }
    }
}
