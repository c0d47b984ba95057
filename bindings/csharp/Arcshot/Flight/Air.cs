using System;
using Arcshot.Interop;

namespace Arcshot
{
    public unsafe partial struct Air
    {
        private ReadOnlyMemory<DragPoint> points;

        /// <summary>A drag table of your own, by rising <c>Mach</c>, which multiplies <c>AirDrag</c>.</summary>
        public ReadOnlyMemory<DragPoint> Points
        {
            readonly get => points;
            set
            {
                Fill();
                points = value;
            }
        }

        /// <summary>The air of a bullet, in metres and seconds. A <c>density</c> of 1 is standard air's.</summary>
        public static Air ForBullet(DragTable table, float ballisticCoefficient, float density = 1)
        {
            arc_air air = default(Air).Raw;
            Native.arc_air_for_bullet(&air, table, ballisticCoefficient, density).Check();
            return new Air(air);
        }

        /// <summary>The air of a ball at sea level, in metres and seconds, with no spin.</summary>
        public static Air ForBall(BallPreset ball)
        {
            arc_air air = default(Air).Raw;
            Native.arc_air_for_ball(&air, ball).Check();
            return new Air(air);
        }

        // A copy that does not point into the library's memory.
        internal static Air CopyOf(arc_air air)
        {
            DragPoint[] table = new ReadOnlySpan<DragPoint>(air.points, air.point_count).ToArray();
            air.points = null;
            air.point_count = 0;
            return new Air(air) { Points = table };
        }
    }

    public partial struct DragPoint
    {
        /// <summary>One row of a drag table.</summary>
        public DragPoint(float mach, float coefficient) => (Mach, Coefficient) = (mach, coefficient);
    }
}
