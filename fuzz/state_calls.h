// The calls for snapshots, replicas and history, with arguments from a fuzzer.
#ifndef FUZZ_STATE_CALLS_H
#define FUZZ_STATE_CALLS_H

#include "world_session.h"

arc_status save_or_restore(session *s, input *in);
arc_status save_or_restore_changes(session *s, input *in);
arc_status replicate_shot(session *s, input *in);
arc_status catch_up(session *s, input *in);
arc_status keep_history(session *s, input *in);

#endif
