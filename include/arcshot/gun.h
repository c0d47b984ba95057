// Emitters as guns: one that fires on demand and keeps its cooldown, and retuning one as it runs.
//
//     options.interval = 0.25;              // the cooldown
//     options.on_demand = 1;
//     arc_world_start_emitter(world, &options, &gun);
//
//     if (button_is_down)                   // each frame
//         arc_world_fire_emitter(world, gun);
//
// Each call can return ARC_STALE_ID, ARC_BUSY, or ARC_WRONG_EMITTER for one of another sort.
#ifndef ARCSHOT_GUN_H
#define ARCSHOT_GUN_H

#include "arcshot/emitter.h"

ARC_BEGIN_DECLARATIONS

#define ARC_PRESS_BUFFER 0.2 // seconds for which a gun remembers a press that came too early

// Holds the trigger of an emitter that is `on_demand` for the next step. It fires as soon as its
// interval has passed since its last volley, and at that interval after. A press that is released
// before it has fired still fires once, if the cooldown ends within ARC_PRESS_BUFFER.
ARC_API arc_status arc_world_fire_emitter(arc_world *world, arc_id id);

// Reads an emitter of volleys into structs that their _init functions have filled, and points
// `options` at `volley`, ready for arc_world_set_emitter. The places are as they are now, `volleys`
// is how many are left, and `delay` is what is left of that.
ARC_API arc_status arc_world_read_emitter_options(const arc_world *world, arc_id id,
                                                  arc_emitter_options *options, arc_volley *volley);

// Changes an emitter of volleys. It keeps its id, its velocity and its count of volleys, so a
// spiral goes on. Its next volley comes the new `interval` after its last, or after `delay` if that
// is later. Can also return ARC_UNKNOWN_KIND or ARC_WRONG_DIMENSIONS.
ARC_API arc_status arc_world_set_emitter(arc_world *world, arc_id id,
                                         const arc_emitter_options *options);

// Turns the shots that a pattern's emitter fires from now on, so that their direction 0 is along
// `up`, as seen in the pattern's plane. Aimed shots and the scripts of its bullets are not turned.
ARC_API arc_status arc_world_turn_pattern(arc_world *world, arc_id id, const arc_vec3 *up);

// With `paused` 1, holds a pattern's own scripts where they are, and with 0 lets them go on. Its
// bullets and their scripts run all the while. Can also return ARC_UNKNOWN_OPTION.
ARC_API arc_status arc_world_pause_pattern(arc_world *world, arc_id id, uint32_t paused);

ARC_END_DECLARATIONS

#endif
