/* Textures: colours and numbers that vary over a surface. A number is a grey. */
#ifndef LTL_SCENE_TEXTURE_H
#define LTL_SCENE_TEXTURE_H

#include "core/vector.h"
#include "image/image.h"

enum { LTL_NO_TEXTURE = -1, LTL_COSTLIEST_TEXTURE = 256 };

typedef enum {
    LTL_CONSTANT,      /* `value` */
    LTL_IMAGE,         /* `value` times an image, interpolated bilinearly; v runs upwards */
    LTL_VERTEX_COLOUR, /* the mesh's own; with the channel LTL_VERTEX_ALPHA, that */
    LTL_CHECKER,       /* the first input on the unit square and every other one, else the second */
    LTL_PRODUCT,       /* of two inputs */
    LTL_BLEND,         /* from the first input to the second, by each channel of the third */
} ltl_texture_kind;

typedef enum { LTL_REPEAT, LTL_CLAMP, LTL_BLACK, LTL_MIRROR } ltl_wrap;
typedef enum {
    LTL_RGB_CHANNELS,
    LTL_RED,
    LTL_GREEN,
    LTL_BLUE,
    LTL_MEAN,
    LTL_VERTEX_ALPHA
} ltl_channel;

/* (u, v) goes to (u, v, 1) . s and (u, v, 1) . t */
typedef struct {
    ltl_vec3 s, t;
} ltl_mapping;

#define LTL_PLAIN_MAPPING ((ltl_mapping){{1, 0, 0}, {0, 1, 0}})

typedef struct {
    ltl_texture_kind kind;
    int inputs[3]; /* earlier textures of the scene */
    int cost;      /* how many textures one look-up may visit */
    ltl_rgb value;
    ltl_mapping mapping;
    /* For an image. */
    int image; /* in the scene */
    ltl_channel channel;
    ltl_wrap wrap[2];
    int nearest;  /* no interpolation */
    int inverted; /* 1 minus the result */
    float cutoff; /* of a product too: if positive, the result is 1 from here up, and else 0 */
} ltl_texture;

static inline int ltl_texture_input_count(ltl_texture_kind kind)
{
    return kind == LTL_BLEND ? 3 : kind >= LTL_CHECKER ? 2 : 0;
}

/* What textures know of a point. */
typedef struct {
    ltl_vec2 uv;
    ltl_rgb colour;
    float transparency; /* 1 - the vertices' alpha */
} ltl_site;

struct ltl_scene;

/* The texture's index, or -1 past a limit. */
int ltl_texture_add(struct ltl_scene *scene, ltl_texture texture, GError **error);
int ltl_texture_add_constant(struct ltl_scene *scene, ltl_rgb value, GError **error);
/* Fails, leaving the error as it is, if an input is -1. */
int ltl_texture_add_product(struct ltl_scene *scene, int first, int second, GError **error);

/* The point must be on that primitive, and the scene must have marks. */
ltl_site ltl_site_at(const struct ltl_scene *scene, int primitive, ltl_vec3 point);
ltl_rgb ltl_texture_value(const struct ltl_scene *scene, int texture, ltl_site site);
/* What an image texture makes of a colour of its image. */
ltl_rgb ltl_texture_adjust(const ltl_texture *texture, ltl_rgb colour);

#endif
