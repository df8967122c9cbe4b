#include "runner/references.h"

#include <inttypes.h>

#include "core/file.h"
#include "runner/cache.h"

/* Raise this when a correction changes what a reference converges to, so that the wrong ones in
 * users' caches are not used. */
enum { RENDERER_REVISION = 1 };

ltl_image *references_read_image(const char *path, const venue *place, GError **error)
{
    g_autoptr(ltl_image) image = ltl_image_read(path, error);
    const ltl_camera *camera = &place->scene->camera;
    ltl_region region = place->job.region;
    if (!image || (image->width == region.width && image->height == region.height))
        return g_steal_pointer(&image);
    if (image->width == camera->width && image->height == camera->height)
        return ltl_image_crop(image, region, error);
    ltl_set_error(error, "the reference %s is %dx%d, but the picture is %dx%d; use --size %dx%d",
                  path, image->width, image->height, camera->width, camera->height, image->width,
                  image->height);
    return NULL;
}

/* Only the plug-ins that it uses count, so that work on another keeps the cached reference. */
static char *identity_of(const venue *place, const ltl_instance *method)
{
    const external_command *command = external_command_of(method);
    g_autofree char *own = command ? external_identity(command) : ltl_instance_text(method);
    GString *text = g_string_new(own);
    for (int i = 0; i < plugin_count(place->source->plugins); i++) {
        const plugin *added = plugin_at(place->source->plugins, i);
        if (method_uses(method, added->module) || scene_uses(place->scene, added->module))
            g_string_append_printf(text, " %s", added->digest);
    }
    return g_string_free(text, FALSE);
}

char *references_digest(const venue *place, const char *scene_digest, const ltl_instance *method,
                        int part_spp)
{
    const ltl_job *job = &place->job;
    g_autofree char *resolved = identity_of(place, method);
    g_autofree char *all =
        g_strdup_printf("%d %s %s %d %" PRIu64 " %d,%d,%d,%d %s", RENDERER_REVISION, scene_digest,
                        resolved, part_spp, job->stream.seed, job->region.x, job->region.y,
                        job->region.width, job->region.height, ltl_vector_unit_names[job->unit]);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

static char *path_of_part(const char *digest, int part)
{
    g_autofree char *name = g_strdup_printf("%s/part-%d.exr", digest, part);
    return cache_path("references", name);
}

int references_missing(const venue *place, const char *scene_digest, const ltl_instance *method,
                       int part_spp)
{
    g_autofree char *digest = references_digest(place, scene_digest, method, part_spp);
    int missing = 0;
    for (int part = 0; part < LTL_REFERENCE_PARTS; part++) {
        g_autofree char *path = path_of_part(digest, part);
        missing += !g_file_test(path, G_FILE_TEST_EXISTS);
    }
    return missing;
}

/* NULL if it is missing or damaged. */
static ltl_image *cached_part(const char *path, ltl_region region)
{
    g_autoptr(ltl_image) image = ltl_image_read(path, NULL);
    bool fits = image && image->width == region.width && image->height == region.height;
    return fits ? g_steal_pointer(&image) : NULL;
}

static bool store_part(const ltl_image *image, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return ltl_folder_create(folder, error) && ltl_image_write(image, path, error);
}

bool references_obtain(ltl_reference *reference, venue *place, reference_order order, console *out,
                       ltl_faults *faults, GError **error)
{
    g_autoptr(GError) cache_problem = NULL;
    reference->count = LTL_REFERENCE_PARTS;
    for (int part = 0; part < LTL_REFERENCE_PARTS; part++) {
        g_autofree char *path = path_of_part(order.digest, part);
        reference->parts[part] = cached_part(path, place->job.region);
        if (reference->parts[part])
            continue;
        g_autoptr(ltl_frame) frame =
            venue_frame(place, order.method, LTL_FOR_REFERENCE, part, order.part_spp, error);
        if (!frame ||
            !console_render(out, frame, order.part_spp, INFINITY, order.part_seconds, error))
            return false;
        reference->parts[part] = venue_image(place, error);
        if (!reference->parts[part])
            return false;
        ltl_frame_resolve(frame, reference->parts[part]);
        ltl_faults_add(faults, ltl_frame_faults(frame));

        /* A part with faults is not kept, so that they are reported every time. */
        if (!ltl_frame_faults(frame).count && !cache_problem)
            store_part(reference->parts[part], path, &cache_problem);
    }
    if (cache_problem)
        console_warn(out, "the reference is not cached (set LTLAB_CACHE to another folder): %s",
                     cache_problem->message);
    return true;
}
