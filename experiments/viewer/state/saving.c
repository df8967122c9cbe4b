#include "viewer/state/saving.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/file.h"
#include "core/text.h"
#include "run/bad_samples.h"
#include "support/labels.h"
#include "viewer/state/status.h"

static const char *const endings[] = {".exr",        "-left.exr", "-right.exr",
                                      "-window.png", "-walk.txt", NULL};

/* FOLDER/SCENE-N, with the lowest N that no file of ours has. */
static char *free_stem(const viewer *self)
{
    g_autofree char *name = scene_short_name(self->setup.loaded->name->text);
    for (int number = 1;; number++) {
        g_autofree char *own = g_strdup_printf("%s-%d", name, number),
                        *stem = g_build_filename(self->setup.folder, own, NULL);
        bool is_free = true;
        for (const char *const *ending = endings; *ending; ending++) {
            g_autofree char *path = g_strconcat(stem, *ending, NULL);
            is_free &= !g_file_test(path, G_FILE_TEST_EXISTS);
        }
        if (is_free)
            return g_steal_pointer(&stem);
    }
}

static bool make_folder(const viewer *self, GError **error)
{
    return !self->setup.folder[0] || ltl_folder_create(self->setup.folder, error);
}

static void report_failure(viewer *self, const GError *problem)
{
    viewer_show_message(self, "Not saved: %s", problem->message);
    console_warn(self->setup.out, "%s", problem->message);
}

/* The command, up to the options that are its own. The list of methods ends with NULL. */
static GString *command_for(const viewer *self, const char *verb, const char *const *methods,
                            ltl_aim camera)
{
    experiment shown = *self->source;
    shown.camera = camera;
    GString *line = g_string_new("ltlab");
    append_word(line, " ", verb);
    append_word(line, " ", self->setup.loaded->name->text);
    for (; *methods; methods++)
        append_word(line, " ", *methods);
    append_scene_options(line, &shown);
    if (shown.seed)
        g_string_append_printf(line, " --seed %" PRIu64, shown.seed);
    return line;
}

static void announce(const viewer *self, const char *event, const char *path, const char *command)
{
    if (self->setup.json) {
        print_json_line(json_pack("{s:s, s:o, s:o}", "event", event, "file", json_text(path),
                                  "command", json_text(command)));
        return;
    }
    console_say(self->setup.out, "Saved %s; to render it:", path);
    puts(command);
    fflush(stdout);
}

bool can_save_pictures(const viewer *self)
{
    if (!self->snapshot || !requests_share_pictures(&self->snapshot->request, &self->request))
        return false;
    for (int s = 0; s < request_sides(&self->request); s++)
        if (!self->snapshot->sides[s].spp && !self->snapshot->sides[s].failure)
            return false;
    return true;
}

static bool save_side(const viewer *self, int s, const char *stem, GError **error)
{
    const render_request *request = &self->snapshot->request;
    const side_snapshot *side = &self->snapshot->sides[s];
    g_autofree char *path = g_strconcat(stem, endings[request_sides(request) - 1 + s], NULL);
    if (!ltl_image_write(side->picture, path, error))
        return false;
    g_autoptr(GString) line =
        command_for(self, "render", (const char *[]){request->methods[s], NULL}, request->aim);
    g_string_append_printf(line, " --size %dx%d --spp %d", side->picture->width,
                           side->picture->height, side->spp);
    append_word(line, " -o ", path);
    announce(self, "picture", path, line->str);
    return true;
}

void save_pictures(viewer *self, GBytes *window)
{
    g_autoptr(GError) problem = NULL;
    g_autofree char *stem = free_stem(self), *path = g_strconcat(stem, "-window.png", NULL);
    bool saved = make_folder(self, &problem) && ltl_file_write(path, g_bytes_get_data(window, NULL),
                                                               g_bytes_get_size(window), &problem);
    for (int s = 0; saved && s < request_sides(&self->snapshot->request); s++)
        saved = self->snapshot->sides[s].failure || save_side(self, s, stem, &problem);
    if (saved)
        viewer_show_message(self, "Saved as %s; the command is in the terminal", stem);
    else
        report_failure(self, problem);
}

void start_recording(viewer *self)
{
    self->recording = g_array_new(FALSE, FALSE, sizeof(ltl_aim));
    record_frame(self);
    viewer_show_message(self, "Recording while the camera moves; R again saves the walk");
}

void record_frame(viewer *self)
{
    GArray *recording = self->recording;
    ltl_aim aim = camera_aim(&self->controls.camera, &self->scene, self->source->camera.degrees);
    const ltl_aim *last =
        recording->len ? &g_array_index(recording, ltl_aim, recording->len - 1) : NULL;
    bool has_moved = !last || ltl_point_length(ltl_point_sub(aim.eye, last->eye)) > 0 ||
                     ltl_point_length(ltl_point_sub(aim.target, last->target)) > 0;
    if (recording->len == LTL_MOST_FRAMES)
        viewer_show_message(self, "The walk is full at %d frames; R saves it", LTL_MOST_FRAMES);
    else if (has_moved)
        g_array_append_val(recording, aim);
}

static GString *keyframes_text(const GArray *recording)
{
    GString *text = g_string_new("# frame  eye  target  [degrees]\n");
    for (guint frame = 0; frame < recording->len; frame++) {
        ltl_aim aim = g_array_index(recording, ltl_aim, frame);
        const double numbers[] = {aim.eye.x,    aim.eye.y,    aim.eye.z,  aim.target.x,
                                  aim.target.y, aim.target.z, aim.degrees};
        g_string_append_printf(text, "%u", frame);
        for (int i = 0; i < (aim.degrees > 0 ? 7 : 6); i++)
            g_string_append_printf(text, "%s%s", i % 3 ? " " : "  ",
                                   ltl_number(numbers[i], 15).text);
        g_string_append_c(text, '\n');
    }
    return text;
}

static bool save_walk(viewer *self, GError **error)
{
    g_autofree char *stem = free_stem(self), *path = g_strconcat(stem, "-walk.txt", NULL);
    g_autoptr(GString) text = keyframes_text(self->recording);
    if (!make_folder(self, error) || !ltl_file_write(path, text->str, text->len, error))
        return false;
    const char *const *shown = self->request.methods;
    const char *methods[] = {shown[0], shown[1] == shown[0] ? NULL : shown[1], NULL};
    g_autoptr(GString) line = command_for(self, "flicker", methods, (ltl_aim){0});
    if (self->source->width)
        g_string_append_printf(line, " --size %dx%d", self->source->width, self->source->height);
    append_word(line, " --camera-path ", path);
    announce(self, "walk", path, line->str);
    viewer_show_message(self, "Saved %u frames as %s; the command is in the terminal",
                        self->recording->len, path);
    return true;
}

bool finish_recording(viewer *self)
{
    g_autoptr(GError) problem = NULL;
    record_frame(self);
    if (self->recording->len < 2) {
        viewer_show_message(self, "The camera did not move, so there is no walk to save");
    } else if (!save_walk(self, &problem)) {
        report_failure(self, problem);
        return false;
    }
    g_clear_pointer(&self->recording, g_array_unref);
    return true;
}
