/* The heading of a file of camera keys, which says what each column holds. */
#ifndef LTL_SCENE_ANIMATION_HEADING_H
#define LTL_SCENE_ANIMATION_HEADING_H

#include "core/error.h"

/* The frame, the eye's x, y and z, the target's, and the angle of view, which may be left out. */
enum { LTL_KEY_FIELDS = 8 };

typedef struct {
    int column[LTL_KEY_FIELDS]; /* of each field, from 0 */
} ltl_key_columns;

#define LTL_PLAIN_COLUMNS ((ltl_key_columns){{0, 1, 2, 3, 4, 5, 6, 7}})

/* Leaves `columns` alone if it fails. */
bool ltl_key_columns_parse(const char *heading, ltl_key_columns *columns, GError **error);

#endif
