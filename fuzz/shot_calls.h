// The calls for kinds and projectiles, with arguments from a fuzzer.
#ifndef FUZZ_SHOT_CALLS_H
#define FUZZ_SHOT_CALLS_H

#include "world_session.h"

arc_status define_kind(session *s, input *in);
arc_status define_weapon(session *s, input *in);
arc_status spawn_shots(session *s, input *in);
arc_status change_shots(session *s, input *in);
arc_status clear_area(session *s, input *in);
arc_status clear_areas(session *s, input *in);
arc_status predict(session *s, input *in);

#endif
