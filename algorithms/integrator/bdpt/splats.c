#include "integrator/bdpt/splats.h"

#include <string.h>

#include "render/team.h"

enum { MOST_ACROSS = 4 };

bool ltl_splats_init(ltl_splats *splats, const ltl_job *job, GError **error)
{
    size_t pixels = (size_t)job->region.width * (size_t)job->region.height;
    *splats = (ltl_splats){&job->scene->camera, job->region,
                           ltl_allocate(pixels, 3 * sizeof(ltl_exact_sum), error)};
    return splats->sums != NULL;
}

/* Columns or rows, from `first` up to `end`. */
typedef struct {
    int first, end, stride;
} span;

static span within_reach(float place, float radius, int start, int length, float u)
{
    float first = ceilf(ltl_max(place - 0.5f - radius, (float)start));
    float end = floorf(ltl_min(place + 0.5f + radius, (float)(start + length)));
    if (!(isfinite(place) && first < end))
        return (span){0, 0, 1};
    int stride = ((int)(end - first) + MOST_ACROSS - 1) / MOST_ACROSS;
    return (span){(int)first + (int)(u * (float)stride), (int)end, stride};
}

static span columns_of(const ltl_splats *splats, ltl_vec2 place, float u)
{
    return within_reach(place.x, splats->camera->filter.radius.x, splats->region.x,
                        splats->region.width, u);
}

static span rows_of(const ltl_splats *splats, ltl_vec2 place, float u)
{
    return within_reach(place.y, splats->camera->filter.radius.y, splats->region.y,
                        splats->region.height, u);
}

bool ltl_splats_reach(const ltl_splats *splats, ltl_vec2 place)
{
    return columns_of(splats, place, 0).end > 0 && rows_of(splats, place, 0).end > 0;
}

bool ltl_splats_add(const ltl_splats *splats, ltl_vec2 place, ltl_rgb colour, ltl_vec2 u)
{
    const ltl_camera *camera = splats->camera;
    ltl_region region = splats->region;
    span columns = columns_of(splats, place, u.x), rows = rows_of(splats, place, u.y);
    bool is_sound = true;
    for (int y = rows.first; y < rows.end; y += rows.stride) {
        float of_row = ltl_filter_density(camera->filter_y, place.y - ((float)y + 0.5f)) *
                       (float)(rows.stride * columns.stride);
        for (int x = columns.first; x < columns.end; x += columns.stride) {
            float weight =
                of_row * ltl_filter_density(camera->filter_x, place.x - ((float)x + 0.5f));
            ltl_exact_sum *sum =
                splats->sums + 3 * ((ptrdiff_t)(y - region.y) * region.width + x - region.x);
            for (int c = 0; c < 3; c++)
                is_sound &= ltl_exact_add(&sum[c], weight * ltl_component(colour, c));
        }
    }
    return is_sound;
}

void ltl_splats_resolve(const ltl_splats *splats, const ltl_frame *frame, ltl_image *image)
{
    ltl_exact_sum all[1024]; /* a team's light paths land on each other's tiles */
    for (size_t first = 0; first < ltl_image_length(image); first += G_N_ELEMENTS(all)) {
        size_t count = MIN(ltl_image_length(image) - first, G_N_ELEMENTS(all));
        memcpy(all, splats->sums + first, count * sizeof *all);
        ltl_team_add_exact(frame->job.team, all, count);
        for (size_t i = 0; i < count; i++)
            image->values[first + i] =
                (float)((frame->sums[first + i] + ltl_exact_value(all[i])) / frame->passes);
    }
}
