/* The film: everything that a frame accumulates, in named channels.
 *
 * A module adds the channels that it needs in `prepare`, through job->film. The film then owns
 * them, joins them over a team, saves and loads them with the frame, and hands those that are kept
 * to the next frame of a sequence. So a channel holds no pointers.
 */
#ifndef LTL_RENDER_FILM_H
#define LTL_RENDER_FILM_H

#include "render/job.h"

typedef enum {
    LTL_BY_PIXEL, /* a record for each pixel of the region, written only by that pixel's samples */
    LTL_TALLIES,  /* ltl_exact_sums, to which any thread may add, in any order */
    LTL_UNIFORM   /* bytes that every member of a team computes alike */
} ltl_channel_kind;

typedef struct {
    const char *name; /* it must last */
    ltl_channel_kind kind;
    size_t size;  /* of an element */
    size_t count; /* of elements; 0 means one for each pixel */
    bool is_kept; /* for the next frame, as it is when this one is resolved */
    void *data;   /* the film sets it */
} ltl_film_channel;

typedef struct ltl_film {
    const ltl_camera *camera;
    ltl_region region;
    const struct ltl_team *team;
    GArray *channels;     /* of ltl_film_channel */
    GVariant *last_frame; /* its kept channels, by name; or NULL */

    /* Channels that the frame knows. Each has red, green and blue for each pixel, and all but the
     * first may be NULL. */
    double *sums;          /* of the pixel's samples, in their order */
    double *squares;       /* of the same samples: the second moment */
    ltl_exact_sum *splats; /* of light paths, which land in any pixel */

    int *counts; /* of samples, by pixel; NULL if each has one for each pass */
} ltl_film;

/* The caller clears it in any case. */
bool ltl_film_init(ltl_film *film, const ltl_job *job, GError **error);
void ltl_film_clear(ltl_film *film);

static inline size_t ltl_film_pixels(const ltl_film *film)
{
    return (size_t)film->region.width * (size_t)film->region.height;
}

/* Where a pixel of the camera's picture (see ltl_sample_id) is in a channel. */
static inline int ltl_film_index(const ltl_film *film, uint32_t pixel)
{
    int x = (int)pixel % film->camera->width, y = (int)pixel / film->camera->width;
    return (y - film->region.y) * film->region.width + x - film->region.x;
}

/* A new channel's data, all zero; or NULL. */
void *ltl_film_add(ltl_film *film, ltl_film_channel channel, GError **error);

/* NULL if there is none. It lasts until another is added. */
const ltl_film_channel *ltl_film_find(const ltl_film *film, const char *name);

/* Copies what the whole team has made of a channel. */
void ltl_film_read(const ltl_film *film, const char *name, void *copy);

/* Copies the channel as the last frame of a sequence kept it. False if that had none of its size.
 */
bool ltl_film_read_previous(const ltl_film *film, const char *name, void *copy);

/* Adds to `values` the team's splats for `count` of the sums, from `first` on. */
void ltl_film_add_splats(const ltl_film *film, size_t first, size_t count, double *values);

/* A dictionary, by name, of all channels or of those that are kept. It is floating. */
GVariant *ltl_film_save(const ltl_film *film, bool only_kept);

/* Changes nothing if it fails. */
bool ltl_film_load(ltl_film *film, GVariant *saved, GError **error);

#endif
