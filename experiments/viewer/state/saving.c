#include "viewer/state/saving.h"

#include "image/formats.h"
#include "run/bad_samples.h"
#include "viewer/state/saved_files.h"

bool can_save_pictures(const viewer *self)
{
    if (!self->snapshot || !requests_share_pictures(&self->snapshot->request, &self->request))
        return false;
    for (int s = 0; s < request_sides(&self->request); s++)
        if (!self->snapshot->sides[s].spp && !self->snapshot->sides[s].failure)
            return false;
    return true;
}

/* The file has just been created, so a part of it can be removed. */
static bool fill_and_close(FILE *file, const char *path, GBytes *contents, GError **error)
{
    bool written = write_through(file, path, g_bytes_get_data(contents, NULL),
                                 g_bytes_get_size(contents), error);
    fclose(file);
    if (!written)
        remove(path);
    return written;
}

static bool save_side(const viewer *self, int s, int number, GError **error)
{
    const render_request *request = &self->snapshot->request;
    const side_snapshot *side = &self->snapshot->sides[s];
    saved_kind kind = request_sides(request) == 1 ? ONLY_PICTURE : s ? RIGHT_PICTURE : LEFT_PICTURE;
    g_autofree char *path = saved_path(self, number, kind);
    g_autoptr(GBytes) exr = ltl_exr_encode(side->picture, error);
    FILE *file = exr ? create_new(path, error) : NULL;
    if (!file || !fill_and_close(file, path, exr, error))
        return false;
    g_autoptr(GString) line =
        command_for(self, "render", (const char *[]){request->methods[s], NULL}, request->aim);
    g_string_append_printf(line, " --size %dx%d --spp %d", side->picture->width,
                           side->picture->height, side->spp);
    append_word(line, " -o ", path);
    announce_saved(self, "picture", path, line->str);
    return true;
}

void save_pictures(viewer *self, GBytes *window)
{
    g_autoptr(GError) problem = NULL;
    int number = 0;
    FILE *file = create_numbered(self, WINDOW_PICTURE, &number, &problem);
    g_autofree char *path = saved_path(self, number, WINDOW_PICTURE);
    bool saved = file && fill_and_close(file, path, window, &problem);
    for (int s = 0; saved && s < request_sides(&self->snapshot->request); s++)
        saved = self->snapshot->sides[s].failure || save_side(self, s, number, &problem);
    if (saved)
        viewer_show_message(self, "Saved %s and the radiance; the command is in the terminal",
                            path);
    else
        report_not_saved(self, problem);
}
