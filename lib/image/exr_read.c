/* Reads OpenEXR: the R, G and B (or Y) channels of the first part's data window, in sRGB. */
#include "image/exr.h"

#include <openexr.h>
#include <stdlib.h>
#include <string.h>

#include "image/colour_space.h"

struct reader {
    GBytes *file;
    exr_context_t context;
    char complaint[200]; /* the library's first */
    exr_attr_box2i_t window, display;
    int channel_count, source[3]; /* which of the file's channels give red, green and blue */
    uint32_t tile_width, tile_height;
    bool tiled, opacity, is_grey;
    bool needs_rgba_reader; /* OpenEXRCore 3.1 decodes neither DWA nor luminance and chroma */
    double pixels_per_byte; /* the most that its compression can give */
};

static int64_t file_size(exr_const_context_t context, void *user)
{
    return (int64_t)g_bytes_get_size(((struct reader *)user)->file);
}

static int64_t read_at(exr_const_context_t context, void *user, void *data, uint64_t size,
                       uint64_t offset, exr_stream_error_func_ptr_t report)
{
    size_t length = 0;
    const char *bytes = g_bytes_get_data(((struct reader *)user)->file, &length);
    if (offset >= length)
        return 0;
    size = MIN(size, length - offset);
    memcpy(data, bytes + offset, size);
    return (int64_t)size;
}

/* The default handler prints, which a library must not. */
static void keep_complaint(exr_const_context_t context, exr_result_t code, const char *message)
{
    void *user = NULL;
    if (context && !exr_get_user_data(context, &user) && user) {
        struct reader *reader = user;
        if (!reader->complaint[0])
            g_strlcpy(reader->complaint, message, sizeof reader->complaint);
    }
}

static bool succeeded(const struct reader *reader, exr_result_t result, GError **error)
{
    return !result || ltl_fail(error, "not a whole EXR image: %s",
                               reader->complaint[0] ? reader->complaint
                                                    : exr_get_default_error_message(result));
}

static bool find_channels(struct reader *reader, const exr_attr_chlist_t *list, GError **error)
{
    static const char *const names[] = {"R", "G", "B", "Y", "A", "RY"};
    int found[6] = {-1, -1, -1, -1, -1, -1};
    for (int i = 0; i < list->num_channels; i++) {
        reader->needs_rgba_reader |=
            list->entries[i].x_sampling != 1 || list->entries[i].y_sampling != 1;
        for (int c = 0; c < 6; c++)
            if (strcmp(list->entries[i].name.str, names[c]) == 0)
                found[c] = i;
    }
    bool coloured = found[0] >= 0 && found[1] >= 0 && found[2] >= 0;
    for (int c = 0; c < 3; c++)
        reader->source[c] = found[reader->opacity ? 4 : coloured ? c : 3];
    reader->channel_count = list->num_channels;
    reader->needs_rgba_reader |= !coloured && found[5] >= 0;
    reader->is_grey = reader->opacity || (!coloured && found[5] < 0);
    return reader->opacity || reader->source[0] >= 0 ||
           ltl_fail(error, "it has no channels named R, G and B, or Y; its first is '%.80s'",
                    list->num_channels ? list->entries[0].name.str : "");
}

static bool read_header(struct reader *reader, GError **error)
{
    exr_context_t context = reader->context;
    exr_storage_t storage = EXR_STORAGE_LAST_TYPE;
    exr_compression_t compression = EXR_COMPRESSION_LAST_TYPE;
    const exr_attr_chlist_t *channels = NULL;
    if (!succeeded(reader, exr_get_storage(context, 0, &storage), error) ||
        !succeeded(reader, exr_get_compression(context, 0, &compression), error) ||
        !succeeded(reader, exr_get_data_window(context, 0, &reader->window), error) ||
        !succeeded(reader, exr_get_display_window(context, 0, &reader->display), error) ||
        !succeeded(reader, exr_get_channels(context, 0, &channels), error))
        return false;
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return ltl_fail(error, "deep EXR images are not supported");
    reader->needs_rgba_reader = compression > EXR_COMPRESSION_B44A;
    double packing = compression == EXR_COMPRESSION_NONE  ? 1
                     : compression == EXR_COMPRESSION_RLE ? 64
                     : reader->needs_rgba_reader          ? 128.0 * LTL_BEST_DEFLATION
                                                          : 1.5 * LTL_BEST_DEFLATION;
    reader->pixels_per_byte = packing / (2 * MAX(channels->num_channels, 1));
    reader->tiled = storage == EXR_STORAGE_TILED;
    exr_result_t result = EXR_ERR_SUCCESS;
    if (reader->tiled) {
        result = exr_get_tile_descriptor(context, 0, &reader->tile_width, &reader->tile_height,
                                         NULL, NULL);
    } else {
        int32_t rows = 0;
        result = exr_get_scanlines_per_chunk(context, 0, &rows);
        reader->tile_width = LTL_LONGEST_SIDE;
        reader->tile_height = (uint32_t)rows;
    }
    return succeeded(reader, result, error) && find_channels(reader, channels, error);
}

/* A chunk that would not shrink is stored as it is. OpenEXRCore 3.1 overlooks that in B44. */
static exr_result_t copy_chunk(exr_decode_pipeline_t *decoder)
{
    memmove(decoder->unpacked_buffer, decoder->packed_buffer, decoder->chunk.packed_size);
    return EXR_ERR_SUCCESS;
}

/* Every channel is decoded, each into a plane of its own: a NULL buffer can crash the library. */
static exr_result_t decode_planes(const struct reader *reader, const exr_chunk_info_t *chunk,
                                  float *planes)
{
    exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
    exr_result_t result = exr_decoding_initialize(reader->context, 0, chunk, &decoder);
    if (result)
        return result;
    for (int c = 0; c < decoder.channel_count; c++) {
        exr_coding_channel_info_t *channel = &decoder.channels[c];
        channel->decode_to_ptr = (uint8_t *)(planes + (ptrdiff_t)c * chunk->width * chunk->height);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = channel->user_pixel_stride * chunk->width;
    }
    result = exr_decoding_choose_default_routines(reader->context, 0, &decoder);
    if (decoder.decompress_fn && chunk->packed_size == chunk->unpacked_size)
        decoder.decompress_fn = copy_chunk;
    if (!result)
        result = exr_decoding_run(reader->context, 0, &decoder);
    exr_decoding_destroy(reader->context, &decoder);
    return result;
}

static bool read_chunk(const struct reader *reader, int left, int top, ltl_image *image,
                       GError **error)
{
    exr_chunk_info_t chunk;
    exr_result_t result =
        reader->tiled
            ? exr_read_tile_chunk_info(reader->context, 0, left / (int)reader->tile_width,
                                       top / (int)reader->tile_height, 0, 0, &chunk)
            : exr_read_scanline_chunk_info(reader->context, 0, reader->window.min.y + top, &chunk);
    if (!succeeded(reader, result, error))
        return false;
    size_t area = (size_t)chunk.width * (size_t)chunk.height;
    float *planes = ltl_allocate(area, sizeof(float) * (size_t)reader->channel_count, error);
    bool decoded = planes && succeeded(reader, decode_planes(reader, &chunk, planes), error);
    for (int y = 0; decoded && y < MIN(chunk.height, image->height - top); y++)
        for (int x = 0; x < MIN(chunk.width, image->width - left); x++)
            for (int c = 0; c < 3; c++)
                ltl_image_pixel(image, left + x, top + y)[c] =
                    reader->source[c] < 0
                        ? 1
                        : planes[(size_t)reader->source[c] * area + (size_t)(y * chunk.width + x)];
    free(planes);
    return decoded;
}

static bool read_pixels(const struct reader *reader, ltl_image *image, GError **error)
{
    if (reader->needs_rgba_reader)
        return ltl_exr_read_rgba(reader->file, reader->opacity, image, error);
    for (int64_t y = 0; y < image->height; y += reader->tile_height)
        for (int64_t x = 0; x < image->width; x += reader->tile_width)
            if (!read_chunk(reader, (int)x, (int)y, image, error))
                return false;
    return true;
}

/* Without the attribute, the primaries are sRGB's. */
static bool convert_colours(const struct reader *reader, ltl_image *image, GError **error)
{
    exr_attr_chromaticities_t c;
    if (reader->is_grey || exr_attr_get_chromaticities(reader->context, 0, "chromaticities", &c))
        return true;
    ltl_colour_space space = {
        {c.red_x, c.red_y}, {c.green_x, c.green_y}, {c.blue_x, c.blue_y}, {c.white_x, c.white_y}};
    return ltl_image_convert_to_srgb(image, space, error);
}

/* The library keeps the windows' coordinates within half the range of an int. */
static ltl_image *read_image(const struct reader *reader, GError **error)
{
    exr_attr_box2i_t window = reader->window, display = reader->display;
    g_autoptr(ltl_image) image = ltl_image_claimed((int64_t)window.max.x - window.min.x + 1,
                                                   (int64_t)window.max.y - window.min.y + 1,
                                                   reader->file, reader->pixels_per_byte, error);
    if (!image || !read_pixels(reader, image, error) || !convert_colours(reader, image, error))
        return NULL;
    ltl_image_place(image, (ltl_region){window.min.x, window.min.y, image->width, image->height},
                    display.max.x - display.min.x + 1, display.max.y - display.min.y + 1);
    return g_steal_pointer(&image);
}

ltl_image *ltl_exr_decode(GBytes *file, bool opacity, GError **error)
{
    struct reader reader = {.file = file, .opacity = opacity};
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.user_data = &reader;
    setup.read_fn = read_at;
    setup.size_fn = file_size;
    setup.error_handler_fn = keep_complaint;
    ltl_image *image = NULL;
    if (succeeded(&reader, exr_start_read(&reader.context, "image", &setup), error) &&
        read_header(&reader, error))
        image = read_image(&reader, error);
    exr_finish(&reader.context);
    return image;
}
