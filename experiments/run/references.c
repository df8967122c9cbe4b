#include "run/references.h"

#include "core/file.h"
#include "store/cache.h"
#include "store/cell_file.h"
#include "support/machine.h"

/* Raise this when a correction changes what a reference converges to, so that the wrong ones in
 * users' caches are not used. */
enum { RENDERER_REVISION = 1 };

ltl_image *references_read_image(const char *path, const loaded_scene *place, GError **error)
{
    g_autoptr(ltl_image) image = ltl_image_read(path, error);
    const ltl_camera *camera = &place->scene->camera;
    ltl_region region = place->job.region;
    if (image && !ltl_image_check_place(image, region, camera->width, camera->height, error)) {
        g_prefix_error(error, "the reference %s: ", path);
        return NULL;
    }
    if (!image || (image->width == region.width && image->height == region.height))
        return g_steal_pointer(&image);
    if (image->width == camera->width && image->height == camera->height)
        return ltl_image_crop(image, region, error);
    ltl_set_error(error, "the reference %s is %dx%d, but the picture is %dx%d; use --size %dx%d",
                  path, image->width, image->height, camera->width, camera->height, image->width,
                  image->height);
    return NULL;
}

char *references_identity(const loaded_scene *place, const char *scene_digest,
                          const ltl_instance *method)
{
    g_autofree char *resolved = ltl_instance_text(method),
                    *identity = method_identity(place, method, resolved);
    return key_of("%d %s %s", RENDERER_REVISION, scene_digest, identity);
}

char *references_key(const char *identity, int part_spp)
{
    return key_of("%s %d", identity, part_spp);
}

bool references_have(const store *kept, const char *key, int part)
{
    g_autofree char *name = cell_name(key, part), *path = cache_path("references", name);
    return store_has(kept, name) || g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool load(const char *path, ltl_image *image, cell *record, console *out)
{
    cell_state state = cell_read(path, ltl_image_length(image), record);
    if (state == CELL_DAMAGED)
        console_warn(out, "%s is damaged, and will be made again", path);
    if (state == CELL_WHOLE &&
        cell_read_image(path, ltl_image_length(image), 0, image->values, NULL))
        return true;
    cell_clear(record);
    return false;
}

static bool save(const char *path, const ltl_image *image, const cell *record, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_auto(cell_writer) writer = {0};
    return ltl_folder_create(folder, error) && cell_writer_open(&writer, path, error) &&
           cell_writer_add(&writer, image, error) && cell_writer_finish(&writer, record, error);
}

static bool render(reference_order order, int part, loaded_scene *place, ltl_image *image,
                   cell *record, console *out, GError **error)
{
    g_autoptr(ltl_frame) frame = loaded_scene_frame(place, &order.method->instance,
                                                    LTL_FOR_REFERENCE, part, order.part_spp, error);
    if (!frame || !console_render(out, frame, order.part_spp, INFINITY, order.part_seconds, error))
        return false;
    ltl_frame_resolve(frame, image);
    *record = (cell){1,
                     {{frame->passes, frame->seconds, (double)ltl_frame_rays(frame)}},
                     machine_for(&frame->job),
                     machine_device_for(&frame->job),
                     .faults = ltl_frame_faults(frame)};
    return true;
}

static void note_use(reference_order order, const loaded_scene *place)
{
    g_autofree char *frame =
        place->motion ? g_strdup_printf(", frame %d", place->frame) : g_strdup("");
    g_autofree char *description =
        g_strdup_printf("%s%s, %dx%d, %s at %lld spp", place->name->text, frame,
                        place->job.region.width, place->job.region.height, order.method->text,
                        (long long)order.part_spp * LTL_REFERENCE_PARTS);
    cache_note_use(order.key, description);
}

ltl_image *references_obtain(reference_order order, int part, loaded_scene *place, console *out,
                             ltl_faults *faults, GError **error)
{
    g_autofree char *name = cell_name(order.key, part), *in_cache = cache_path("references", name),
                    *in_store = store_path(order.kept, name);
    g_autoptr(ltl_image) image = loaded_scene_image(place, error);
    g_auto(cell) record = {0};
    if (!image)
        return NULL;
    bool is_cached = load(in_cache, image, &record, out);
    bool is_stored = !is_cached && load(in_store, image, &record, out);
    if (!is_cached && !is_stored && !render(order, part, place, image, &record, out, error))
        return NULL;
    ltl_faults_add(faults, record.faults);
    if (order.devices)
        machine_list_device(order.devices, record.device);

    g_autoptr(GError) problem = NULL;
    is_cached = is_cached || save(in_cache, image, &record, &problem);
    if (is_cached)
        note_use(order, place);
    else if (!is_stored && part == 0)
        console_warn(out, "the reference is not cached (set LTLAB_CACHE to another folder): %s",
                     problem->message);
    bool is_safe = is_stored || (is_cached && !order.kept->keeps_references);
    return is_safe || save(in_store, image, &record, error) ? g_steal_pointer(&image) : NULL;
}
