using System.Collections.Generic;

namespace Arcshot.Components
{
    // Frees the geometries that pieces have stopped using. Equal shapes share one, and a snapshot names it.
    internal sealed class Geometries
    {
        // How long one outlives its use in a world that is saved, so that a rollback still finds it.
        private const int RollbackSteps = 600;

        private readonly World world;
        private readonly Mirror mirror;
        private readonly Queue<(ulong Name, long Step)> doubtful = new Queue<(ulong, long)>();
        private readonly Dictionary<ulong, long> lastUse = new Dictionary<ulong, long>();

        internal Geometries(World world, Mirror mirror) => (this.world, this.mirror) = (world, mirror);

        internal Scene Scene => world.Scene;

        // Notes one that may be unused by the next Sweep: it is new, or a piece has let it go.
        internal ulong Take(ulong name)
        {
            if (name != 0 && !(lastUse.TryGetValue(name, out long last) && last == mirror.Step))
            {
                lastUse[name] = mirror.Step;
                doubtful.Enqueue((name, mirror.Step));
            }
            return name;
        }

        internal void Sweep()
        {
            while (doubtful.Count > 0 && (!world.HasBeenSaved || doubtful.Peek().Step + RollbackSteps < mirror.Step))
            {
                (ulong name, long when) = doubtful.Dequeue();
                if (lastUse[name] == when)
                {
                    lastUse.Remove(name);
                    Free(name);
                }
            }
        }

        private void Free(ulong name)
        {
            try
            {
                Scene.RemoveGeometry(name); // which refuses while a collider has it
            }
            catch (ArcshotException error) when (error.Status == Status.MissingData)
            {
                // The game's own code shared it, and freed it first.
            }
        }
    }
}
