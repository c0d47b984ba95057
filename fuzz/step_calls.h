// The calls that step a world or shift it, with arguments from a fuzzer.
#ifndef FUZZ_STEP_CALLS_H
#define FUZZ_STEP_CALLS_H

#include "world_session.h"

arc_status step_once(session *s, input *in);
arc_status step_with_host(session *s, input *in);
arc_status shift_origin(session *s, input *in);

#endif
