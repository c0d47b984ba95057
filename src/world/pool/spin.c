// Reading and changing the spin of live projectiles.
#include "arcshot/spin.h"
