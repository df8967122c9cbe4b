/* What happens in a sequence, as text says it: where the camera goes, and what moves.
 *
 * Time is counted in frames from 0, and places are in the scene file's coordinates. Between keys,
 * values change evenly; after the last they stay. */
#ifndef LTL_SCENE_ANIMATION_SCRIPT_H
#define LTL_SCENE_ANIMATION_SCRIPT_H

#include "core/error.h"
#include "scene/transform.h"

enum { LTL_MOST_FRAMES = 100000 };

typedef struct {
    double frame;
    ltl_point eye, target;
    double degrees; /* across the shorter axis; 0 keeps the scene's */
} ltl_keyframe;

typedef struct {
    char *thing; /* light:N, shape:N, either with N-M, or material:NAME; owned */
    double frame;
    ltl_point shift;
    double degrees; /* about the upright axis through its middle */
} ltl_move;

typedef struct ltl_script {
    GArray *keys;  /* of ltl_keyframe, in order */
    GArray *moves; /* of ltl_move */
} ltl_script;

ltl_script *ltl_script_new(void);
void ltl_script_free(ltl_script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ltl_script, ltl_script_free)

/* THING@FRAME=X,Y,Z[,DEGREES] */
bool ltl_script_add_move(ltl_script *script, const char *text, GError **error);

/* Replaces the keys with a file's. A line is FRAME EYE TARGET [DEGREES], with blanks, commas or
 * semicolons between the numbers. */
bool ltl_script_read_keys(ltl_script *script, const char *path, GError **error);

/* Takes in a scene file's lines "#ltlab walk KEY" and "#ltlab move MOVE", which pbrt skips. */
bool ltl_script_read_comments(ltl_script *script, const char *text, size_t length, const char *path,
                              GError **error);

#endif
