/* Images of linear RGB floats, and their files. */
#ifndef LTL_IMAGE_IMAGE_H
#define LTL_IMAGE_IMAGE_H

#include "core/error.h"

enum { LTL_LONGEST_SIDE = 1 << 16, LTL_MOST_PIXELS = 1 << 28 };

typedef struct {
    int width, height;
    float *values; /* red, green, blue; rows from the top; owned */
} ltl_image;

/* A rectangle of pixels, counted from the top left. */
typedef struct {
    int x, y, width, height;
} ltl_region;

bool ltl_image_size_check(int width, int height, GError **error);

/* Black. */
ltl_image *ltl_image_new(int width, int height, GError **error);
void ltl_image_free(ltl_image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ltl_image, ltl_image_free)

/* The number of floats. */
static inline size_t ltl_image_length(const ltl_image *image)
{
    return 3 * (size_t)image->width * (size_t)image->height;
}

static inline float *ltl_image_pixel(const ltl_image *image, int x, int y)
{
    return image->values + 3 * ((size_t)y * (size_t)image->width + (size_t)x);
}

bool ltl_region_check(ltl_region region, int width, int height, GError **error);
ltl_image *ltl_image_crop(const ltl_image *image, ltl_region region, GError **error);

/* The format follows the ending: .exr and .pfm hold floats; .png, 8-bit sRGB, is written only. */
ltl_image *ltl_image_read(const char *path, GError **error);
bool ltl_image_write(const ltl_image *image, const char *path, GError **error);

/* Finds out, before any work is done, what would stop an image from being written there. */
bool ltl_image_check_target(const char *path, GError **error);

#endif
