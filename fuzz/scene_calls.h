// The scene's calls, with arguments from a fuzzer.
#ifndef FUZZ_SCENE_CALLS_H
#define FUZZ_SCENE_CALLS_H

#include "world_session.h"

arc_status add_geometry(session *s, input *in);
arc_status define_material(session *s, input *in);
arc_status remove_geometry(session *s, input *in);
arc_status add_colliders(session *s, input *in);
arc_status remove_colliders(session *s, input *in);
arc_status change_collider(session *s, input *in);
arc_status move_colliders(session *s, input *in);
arc_status set_tiles(session *s, input *in);
arc_status set_heights(session *s, input *in);
arc_status query_scene(session *s, input *in);

#endif
