// Arcshot takes a shot from aim to impact. This header includes all the others; base.h gives the
// conventions that they share.
#ifndef ARCSHOT_H
#define ARCSHOT_H

#include "arcshot/aim.h"
#include "arcshot/bad_field.h"
#include "arcshot/base.h"
#include "arcshot/clear_shot.h"
#include "arcshot/clock.h"
#include "arcshot/directions.h"
#include "arcshot/draw.h"
#include "arcshot/emitter.h"
#include "arcshot/events.h"
#include "arcshot/geometry.h"
#include "arcshot/instances.h"
#include "arcshot/joint.h"
#include "arcshot/kind.h"
#include "arcshot/motion.h"
#include "arcshot/path.h"
#include "arcshot/pattern.h"
#include "arcshot/prediction.h"
#include "arcshot/projectiles.h"
#include "arcshot/query.h"
#include "arcshot/scene.h"
#include "arcshot/shake.h"
#include "arcshot/snapshot.h"
#include "arcshot/spring.h"
#include "arcshot/status.h"
#include "arcshot/step.h"
#include "arcshot/teleport.h"
#include "arcshot/text.h"
#include "arcshot/trace.h"
#include "arcshot/track.h"
#include "arcshot/volley.h"
#include "arcshot/world.h"

#endif
