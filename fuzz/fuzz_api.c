// Random sequences of calls on a world. No NaN comes out, a refused call changes no hash, whatever
// is saved restores, and a restored twin takes each step alike. libFuzzer's timeout catches a call
// that runs without bound.
// Some inputs aim through air and fields instead.
#include "aim_calls.h"
#include "world_calls.h"

#define MOST_CALLS 100

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    input in = {bytes, size, false};
    const uint32_t choice = take_below(&in, 32);
    if (choice == 31) {
        make_any_aim(&in);
        return 0;
    }
    session s;
    open_session(&s, take_below(&in, 256), (session_arms)(choice % 3));
    for (int call = 0; call < MOST_CALLS && in.left; call++) {
        make_any_call(&s, &in);
    }
    step_with_twin(&s, 1.0 / 60);
    close_session(&s);
    return 0;
}
