#include "arcshot/base.h"

uint32_t arc_version(void) {
    return ARC_VERSION_MAJOR * 10000 + ARC_VERSION_MINOR * 100 + ARC_VERSION_PATCH;
}

uint32_t arc_simulation_version(void) { return 2; }
