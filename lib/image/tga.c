/* Reads Truevision TGA: grey, true colour or colour-mapped, plain or in runs. */
#include "image/formats.h"

#include "core/vector.h"

enum { HEADER = 18, MAPPED = 1, GREY = 3, IN_RUNS = 8, FROM_RIGHT = 0x10, FROM_TOP = 0x20 };

struct reader {
    const uint8_t *at, *end, *map;
    int type, flags, width, height;
    int pixel_bytes, colour_bytes; /* they differ where a pixel is an index */
    int map_first, map_length;
};

static int little_endian(const uint8_t *bytes, int count)
{
    return count == 1 ? bytes[0] : bytes[0] | bytes[1] << 8;
}

static bool read_header(struct reader *reader, const uint8_t *data, size_t size, GError **error)
{
    if (size < HEADER)
        return ltl_fail(error, "the file is cut short in its header");
    int entry_bytes = (data[7] + 7) / 8;
    *reader = (struct reader){.end = data + size,
                              .type = data[2],
                              .flags = data[17],
                              .width = little_endian(data + 12, 2),
                              .height = little_endian(data + 14, 2),
                              .pixel_bytes = (data[16] + 7) / 8,
                              .map_first = little_endian(data + 3, 2),
                              .map_length = data[1] ? little_endian(data + 5, 2) : 0};
    int kind = reader->type & ~IN_RUNS;
    reader->colour_bytes = kind == MAPPED ? entry_bytes : reader->pixel_bytes;
    int fewest = kind == GREY ? 1 : 2, most = kind == GREY ? 2 : 4;
    if (data[1] > 1 || kind < MAPPED || kind > GREY || reader->colour_bytes < fewest ||
        reader->colour_bytes > most || reader->pixel_bytes < 1 ||
        (kind == MAPPED && reader->pixel_bytes > 2) || reader->flags >> 6)
        return ltl_fail(error, "not a TGA image of any known type");
    size_t start = HEADER + (size_t)data[0] + (size_t)reader->map_length * (size_t)entry_bytes;
    if (start > size)
        return ltl_fail(error, "the file is cut short in its header");
    reader->map = data + HEADER + data[0];
    reader->at = data + start;
    return true;
}

/* Red, green, blue and alpha. The last counts only if the header gives it any bits. */
static ltl_vec4 colour_at(const struct reader *reader, const uint8_t *bytes)
{
    int count = reader->colour_bytes, packed = little_endian(bytes, MIN(count, 2));
    float alpha = (reader->flags & 15) && count % 2 == 0 ? (float)bytes[count - 1] / 255 : 1;
    if ((reader->type & ~IN_RUNS) == GREY)
        return (ltl_vec4){(float)bytes[0] / 255, (float)bytes[0] / 255, (float)bytes[0] / 255,
                          alpha};
    if (count == 2)
        return (ltl_vec4){(float)(packed >> 10 & 31) / 31, (float)(packed >> 5 & 31) / 31,
                          (float)(packed & 31) / 31, roundf(alpha)};
    return (ltl_vec4){(float)bytes[2] / 255, (float)bytes[1] / 255, (float)bytes[0] / 255, alpha};
}

static bool read_pixel(struct reader *reader, ltl_vec4 *colour, GError **error)
{
    if (reader->end - reader->at < reader->pixel_bytes)
        return ltl_fail(error, "the file is cut short");
    const uint8_t *bytes = reader->at;
    reader->at += reader->pixel_bytes;
    if ((reader->type & ~IN_RUNS) == MAPPED) {
        int entry = little_endian(bytes, reader->pixel_bytes) - reader->map_first;
        if (entry < 0 || entry >= reader->map_length)
            return ltl_fail(error, "a pixel is not in the colour map");
        bytes = reader->map + (ptrdiff_t)entry * reader->colour_bytes;
    }
    *colour = colour_at(reader, bytes);
    return true;
}

static bool read_pixels(struct reader *reader, bool opacity, ltl_image *image, GError **error)
{
    ltl_vec4 colour = {0};
    int left = 0; /* in this packet, which may go on into the next row */
    bool repeats = false;
    for (int i = 0; i < image->width * image->height; i++, left--) {
        bool is_first = left == 0 && (reader->type & IN_RUNS) && reader->at < reader->end;
        if (left == 0) {
            int code = is_first ? *reader->at++ : 0;
            left = (code & 127) + 1;
            repeats = code > 127;
        }
        if ((is_first || !repeats) && !read_pixel(reader, &colour, error))
            return false;
        int x = i % image->width, y = i / image->width;
        float *pixel = ltl_image_pixel(image, reader->flags & FROM_RIGHT ? image->width - 1 - x : x,
                                       reader->flags & FROM_TOP ? y : image->height - 1 - y);
        for (int c = 0; c < 3; c++)
            pixel[c] =
                opacity ? colour.w : ltl_component((ltl_rgb){colour.x, colour.y, colour.z}, c);
    }
    return true;
}

ltl_image *ltl_tga_decode(GBytes *file, bool opacity, GError **error)
{
    struct reader reader = {0};
    if (!read_header(&reader, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error))
        return NULL;
    double packing =
        reader.type & IN_RUNS ? 128.0 / (1 + reader.pixel_bytes) : 1.0 / reader.pixel_bytes;
    g_autoptr(ltl_image) image =
        ltl_image_claimed(reader.width, reader.height, file, packing, error);
    return image && read_pixels(&reader, opacity, image, error) ? g_steal_pointer(&image) : NULL;
}
