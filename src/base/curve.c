#include "base/curve.h"

arc_fade arc_fade_with_drag(double drag, double time) {
    const double x = drag * time;
    if (arc_abs(x) > ARC_FADE_SERIES_LIMIT) {
        const double decay = arc_exp(-x);
        const double gain = (1 - decay) / drag;
        return (arc_fade){decay, gain, (time - gain) / drag};
    }

    const double share = ARC_SUM_SERIES(arc_drop_terms, x);
    const double gain_share = 1 - x * share;
    return (arc_fade){1 - x * gain_share, time * gain_share, time * time * share};
}
