/* A team is an MPI communicator, in effect: processes that render one frame together, each its own
 * tiles, as Wald's cluster did.
 *
 * All members must make the same calls in the same order. They exchange only integers, whose sum
 * does not depend on its order, so the picture is that of one process. A NULL team is one process,
 * for which every function here does nothing.
 */
#ifndef LTL_RENDER_TEAM_H
#define LTL_RENDER_TEAM_H

#include <stddef.h>

#include "core/exact_sum.h"
#include "image/image.h"

typedef struct ltl_team {
    int rank, size;

    /* Replaces each word by its sum over all members. */
    void (*add)(const struct ltl_team *self, uint64_t *words, int count);
} ltl_team;

enum { LTL_TILE_SIDE = 16 };

/* Tiles are dealt out in turn, which spreads costly parts of the picture over all members. */
static inline bool ltl_team_owns(const ltl_team *team, int picture_width, int x, int y)
{
    int across = (picture_width + LTL_TILE_SIDE - 1) / LTL_TILE_SIDE;
    return !team || (y / LTL_TILE_SIDE * across + x / LTL_TILE_SIDE) % team->size == team->rank;
}

static inline bool ltl_team_is_led_here(const ltl_team *team)
{
    return !team || team->rank == 0;
}

/* Each byte must be zero in all members but one. All then have that one's. */
void ltl_team_join(const ltl_team *team, void *bytes, size_t size);

/* `records` has one of this size for each pixel of the region. All members then have its owner's.
 */
void ltl_team_share(const ltl_team *team, int picture_width, ltl_region region, void *records,
                    size_t size);

/* All take the first member's value. */
void ltl_team_follow(const ltl_team *team, void *value, size_t size);

void ltl_team_add_exact(const ltl_team *team, ltl_exact_sum *sums, size_t count);

#endif
