using System;
using Arcshot.Interop;

namespace Arcshot
{
    // An arc_motion points to its air and fields, and the air to its table. A call copies them all to
    // its stack, where nothing moves them:
    //
    //     arc_motion* model = motion.Link(stackalloc long[motion.LinkLength]);
    public unsafe partial struct MotionModel
    {
        internal readonly bool IsUnset => IsDefault && Air.IsDefault && Fields.IsEmpty;

        internal readonly int LinkLength
        {
            get
            {
                Guard.AtMost(Air.Points.Length, Constants.MaxDragPoints, nameof(Air.Points));
                Guard.AtMost(Fields.Length, Constants.MaxFields, nameof(Fields));
                int air = Air.IsDefault ? 0 : sizeof(arc_air) + (Air.Points.Length * sizeof(DragPoint));
                return (sizeof(arc_motion) + air + (Fields.Length * sizeof(arc_field)) + sizeof(long) - 1) / sizeof(long);
            }
        }

        // A copy that does not point into the library's memory.
        internal static MotionModel CopyOf(arc_motion motion)
        {
            Air air = motion.air == null ? default : Air.CopyOf(*motion.air);
            var fields = new Field[motion.field_count];
            for (int i = 0; i < fields.Length; i++)
            {
                fields[i] = new Field(motion.fields[i]);
            }
            motion.air = null;
            motion.fields = null;
            motion.field_count = 0;
            return new MotionModel(motion) { Air = air, Fields = fields };
        }

        internal readonly arc_motion* Link(Span<long> onStack)
        {
            fixed (long* storage = onStack)
            {
                var motion = (arc_motion*)storage;
                *motion = Raw;
                void* next = motion + 1;
                if (!Air.IsDefault)
                {
                    motion->air = (arc_air*)next;
                    next = LinkAir(motion->air);
                }
                if (!Fields.IsEmpty)
                {
                    ReadOnlySpan<Field> fields = Fields.Span;
                    motion->fields = (arc_field*)next;
                    motion->field_count = fields.Length;
                    for (int i = 0; i < fields.Length; i++)
                    {
                        motion->fields[i] = fields[i].Raw;
                    }
                }
                return motion;
            }
        }

        // Writes the air and then its table, and gives the end of that.
        private readonly void* LinkAir(arc_air* air)
        {
            *air = Air.Raw;
            air->points = (DragPoint*)(air + 1);
            air->point_count = Air.Points.Length;
            Air.Points.Span.CopyTo(new Span<DragPoint>(air->points, air->point_count));
            return air->points + air->point_count;
        }
    }
}
