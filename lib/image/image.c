#include "image/image.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/file.h"
#include "image/formats.h"

bool ltl_image_size_check(int width, int height, GError **error)
{
    if (MIN(width, height) < 1 || MAX(width, height) > LTL_LONGEST_SIDE ||
        (int64_t)width * height > LTL_MOST_PIXELS)
        return ltl_fail(error, "an image of %dx%d is outside the limits: 1 to %d a side, %d pixels",
                        width, height, LTL_LONGEST_SIDE, LTL_MOST_PIXELS);
    return true;
}

ltl_image *ltl_image_new(int width, int height, GError **error)
{
    if (!ltl_image_size_check(width, height, error))
        return NULL;
    ltl_image image = {width, height, NULL};
    image.values = ltl_allocate(ltl_image_length(&image), sizeof(float), error);
    return image.values ? g_memdup2(&image, sizeof image) : NULL;
}

void ltl_image_free(ltl_image *image)
{
    if (image)
        free(image->values);
    g_free(image);
}

bool ltl_region_check(ltl_region region, int width, int height, GError **error)
{
    if (region.x < 0 || region.y < 0 || region.width < 1 || region.height < 1 ||
        region.width > width - region.x || region.height > height - region.y)
        return ltl_fail(error, "%d,%d,%d,%d is not a rectangle inside the %dx%d image", region.x,
                        region.y, region.width, region.height, width, height);
    return true;
}

ltl_image *ltl_image_crop(const ltl_image *image, ltl_region region, GError **error)
{
    if (!ltl_region_check(region, image->width, image->height, error))
        return NULL;
    ltl_image *crop = ltl_image_new(region.width, region.height, error);
    for (int y = 0; crop && y < region.height; y++)
        memcpy(ltl_image_pixel(crop, 0, y), ltl_image_pixel(image, region.x, region.y + y),
               3 * sizeof(float) * (size_t)region.width);
    return crop;
}

static const char *const endings[] = {".exr", ".pfm", ".png", NULL};
static const struct format {
    ltl_image *(*decode)(GBytes *, GError **);
    GBytes *(*encode)(const ltl_image *, GError **);
} formats[] = {
    {ltl_exr_decode, ltl_exr_encode}, {ltl_pfm_decode, ltl_pfm_encode}, {NULL, ltl_png_encode}};

static const struct format *format_of(const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    const char *dot = strrchr(name, '.');
    g_autofree char *ending = g_ascii_strdown(dot ? dot : "", -1);
    int found = ltl_find_name("image type", ending, endings, error);
    if (found < 0)
        g_prefix_error(error, "%s: ", path);
    return found < 0 ? NULL : &formats[found];
}

ltl_image *ltl_image_read(const char *path, GError **error)
{
    const struct format *format = format_of(path, error);
    if (!format)
        return NULL;
    if (!format->decode) {
        ltl_set_error(error, "%s: only .exr and .pfm images can be read", path);
        return NULL;
    }
    g_autoptr(GBytes) file = ltl_file_read(path, error);
    ltl_image *image = file ? format->decode(file, error) : NULL;
    if (file && !image)
        g_prefix_error(error, "%s: ", path);
    return image;
}

bool ltl_image_write(const ltl_image *image, const char *path, GError **error)
{
    const struct format *format = format_of(path, error);
    g_autoptr(GBytes) file = format ? format->encode(image, error) : NULL;
    return file &&
           ltl_file_write(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
}

bool ltl_image_check_target(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!format_of(path, error))
        return false;
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return ltl_fail(error, "cannot write %s: it is a folder", path);
    return access(folder, W_OK) == 0 ||
           ltl_fail(error, "cannot write into %s: %s", folder, g_strerror(errno));
}
