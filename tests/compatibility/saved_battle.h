// The game that release 1.1.0's stored snapshots were taken from. It uses everything that version 2
// of each section added. Changing it would orphan them.
#ifndef TESTS_COMPATIBILITY_SAVED_BATTLE_H
#define TESTS_COMPATIBILITY_SAVED_BATTLE_H

#include "support/worlds.h"

enum battle_kind {
    BATTLE_SHARDS,
    BATTLE_SHELLS,
    BATTLE_MISSILES,
    BATTLE_BOOKS,
    BATTLE_LASERS,
    BATTLE_BOOMERANGS,
    BATTLE_ROUNDS,
    BATTLE_BALLS,
    BATTLE_KINDS
};

// In the order of their slots.
enum battle_collider {
    BATTLE_GROUND,
    BATTLE_WALL,
    BATTLE_LEDGE,
    BATTLE_PLAYER,
    BATTLE_RUNNER,
    BATTLE_COLLIDERS
};

// A world with the level and the pattern, and its baseline set.
arc_world *new_world_for_saved_battle(uint32_t dimensions);

// The game, played as far as the snapshot.
arc_world *play_saved_battle(uint32_t dimensions);

#endif
