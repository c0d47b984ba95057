using System;
using System.Collections.Generic;
using UnityEngine;

namespace Arcshot.Components
{
    // Keeps a world's scene like Unity's. Unity raises no event for a new collider, so each step asks for them all.
    internal sealed class Mirror
    {
        private const float Reach = 1e6f;

        private readonly PhysicsCaster caster;
        private readonly Dictionary<Component, Copy> bySource = new Dictionary<Component, Copy>();
        private readonly List<Copy> copies = new List<Copy>();
        private readonly List<Collider2D> found2D = new List<Collider2D>();
        private readonly HashSet<ulong> strays = new HashSet<ulong>();
        private Collider[] found = new Collider[64];
        private ulong[] listed = Array.Empty<ulong>();

        internal Mirror(World world, PhysicsCaster caster)
        {
            (Scene, Geometries, Surfaces, this.caster) = (world.Scene, new Geometries(world, this), new Surfaces(world.Scene), caster);
            world.Restored += Reclaim;
        }

        internal Scene Scene { get; }

        internal Geometries Geometries { get; }

        internal Surfaces Surfaces { get; }

        internal Groups Groups { get; } = new Groups();

        // The number of updates so far.
        internal long Step { get; private set; }

        internal int Count => copies.Count;

        // The layers of what could not be copied whole.
        internal int UncopiedLayers { get; private set; }

        internal Copy? CopyOf(Component collider) => bySource.TryGetValue(collider, out Copy? copy) ? copy : null;

        internal void Update(int layers)
        {
            Step++;
            Find(layers);
            int kept = 0;
            UncopiedLayers = 0;
            for (int i = 0; i < copies.Count; i++)
            {
                Copy copy = copies[i];
                if (copy.Source == null || (copy.SeenIn != Step && !copy.IsPinned))
                {
                    copy.Remove();
                    bySource.Remove(copy.Source!);
                    continue;
                }
                copy.Update();
                UncopiedLayers |= copy.IsWhole ? 0 : 1 << copy.Layer;
                copies[kept++] = copy;
            }
            copies.RemoveRange(kept, copies.Count - kept);
            Geometries.Sweep();
        }

        // Copies a collider now, ahead of the step.
        internal Copy Enter(Component collider, bool isPinned = false)
        {
            Copy copy = See(collider);
            copy.IsPinned |= isPinned;
            copy.Update();
            return copy;
        }

        internal void Leave(Component collider)
        {
            if (bySource.Remove(collider, out Copy? copy))
            {
                copy.Remove();
                copies.Remove(copy);
                Geometries.Sweep();
            }
        }

        private Copy See(Component collider)
        {
            if (!bySource.TryGetValue(collider, out Copy? copy))
            {
                copies.Add(copy = new Copy(this, collider, caster.Keys.KeyOf(collider)));
                bySource.Add(collider, copy);
            }
            copy.SeenIn = Step;
            return copy;
        }

        private void Find(int layers)
        {
            if (layers != 0 && caster.Is2D)
            {
                int count = Physics2D.OverlapCircle(default, Reach, caster.Filter(layers), found2D);
                for (int i = 0; i < count; i++)
                {
                    See(found2D[i]);
                }
            }
            else if (layers != 0)
            {
                int count = Overlaps.Find(Vector3.zero, Reach, layers, caster.Triggers, ref found);
                for (int i = 0; i < count; i++)
                {
                    See(found[i]);
                }
            }
        }

        // After a restore, copies of colliders that have since gone are removed, and newer ones are added again.
        private void Reclaim()
        {
            if (listed.Length < Scene.Count)
            {
                listed = new ulong[2 * Scene.Count];
            }
            foreach (ulong id in listed.AsSpan(0, Scene.List(listed)))
            {
                if (Scene.TryRead(id, out SceneCollider there) && caster.Keys.WasGiven(there.User))
                {
                    strays.Add(id);
                    Geometries.Take(there.Geometry);
                }
            }
            Surfaces.PutBack();
            foreach (Copy copy in copies)
            {
                copy.Reclaim(strays);
            }
            foreach (ulong id in strays)
            {
                Scene.Remove(id);
            }
            strays.Clear();
        }
    }
}
