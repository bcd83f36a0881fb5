/* The name under which each field of a world is stored. A field that is added must be listed in layouts.c, and a name,
 * once released, keeps its meaning. */
#ifndef PHYSICS_LAYOUTS_H
#define PHYSICS_LAYOUTS_H

#include "base/layout.h"
#include "physics/world.h"

extern const Member LAYOUT_STATE[], LAYOUT_BODY[], LAYOUT_RIG[], LAYOUT_VEHICLE[], LAYOUT_KICKER[], LAYOUT_SOLID[],
    LAYOUT_TRIANGLE[], LAYOUT_MATERIAL[], LAYOUT_PAIR[], LAYOUT_MEMORY[], LAYOUT_BOND_MEMORY[], LAYOUT_FIXTURE_STATE[];

#endif
