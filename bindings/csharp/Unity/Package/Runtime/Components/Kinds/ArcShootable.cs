using UnityEngine;

namespace Arcshot.Components
{
    /// <summary>Puts a kind's projectiles on a layer, so that other kinds can shoot them down.</summary>
    [AddComponentMenu("Arcshot/Shootable")]
    public sealed class ArcShootable : ArcKindPart
    {
        [Tooltip("A layer's number. Each other kind meets these projectiles if one of its masks has that layer.")]
        [Range(0, Constants.LayerCount - 1)]
        public int layer;

        private int last;

        internal override bool HasChanged(ArcWorld host) => Changes.Take(ref last, layer);

        internal override void Clear(ref Kind changed) => changed.Layer = Constants.NoLayer;

        internal override void Apply(ref Kind changed) => changed.Layer = last;
    }
}
