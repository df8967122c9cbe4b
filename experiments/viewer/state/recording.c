#include "viewer/state/recording.h"

#include <sys/stat.h>
#include <unistd.h>

#include "core/text.h"
#include "run/bad_samples.h"
#include "viewer/state/saved_files.h"

static void close_file(walk_recording *self)
{
    g_clear_pointer(&self->file, fclose);
    g_clear_pointer(&self->path, g_free);
    self->written = 0;
}

void recording_free(walk_recording *self)
{
    close_file(self);
    g_array_unref(self->frames);
    g_free(self);
}

static GString *unwritten_text(const walk_recording *self)
{
    GString *text = g_string_new(self->written ? "" : "# frame  eye  target  [degrees]\n");
    for (guint frame = self->written; frame < self->frames->len; frame++) {
        ltl_aim aim = g_array_index(self->frames, ltl_aim, frame);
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

static bool was_deleted(FILE *file)
{
    struct stat status;
    return fstat(fileno(file), &status) == 0 && status.st_nlink == 0;
}

/* After a failure the file is cut back to its whole frames, and the next call starts a new one. */
static bool write_new_frames(viewer *state, GError **error)
{
    walk_recording *self = state->recording;
    if (self->file && was_deleted(self->file))
        close_file(self);
    if (!self->file) {
        int number = 0;
        self->file = create_numbered(state, WALK_FILE, &number, error);
        if (!self->file)
            return false;
        self->path = saved_path(state, number, WALK_FILE);
    }
    g_autoptr(GString) text = unwritten_text(self);
    off_t length = ftello(self->file);
    if (write_through(self->file, self->path, text->str, text->len, error)) {
        self->written = self->frames->len;
        return true;
    }
    g_clear_pointer(&self->file, fclose);
    if (length == 0 || truncate(self->path, length) != 0)
        remove(self->path);
    close_file(self);
    return false;
}

void start_recording(viewer *state)
{
    state->recording = g_new0(walk_recording, 1);
    state->recording->frames = g_array_new(FALSE, FALSE, sizeof(ltl_aim));
    record_frame(state);
    viewer_show_message(state, "Recording while the camera moves; R again ends the walk");
}

void record_frame(viewer *state)
{
    GArray *frames = state->recording->frames;
    ltl_aim aim = camera_aim(&state->controls.camera, &state->scene, state->spec->camera.degrees);
    const ltl_aim *last = frames->len ? &g_array_index(frames, ltl_aim, frames->len - 1) : NULL;
    if (last && ltl_point_length(ltl_point_sub(aim.eye, last->eye)) == 0 &&
        ltl_point_length(ltl_point_sub(aim.target, last->target)) == 0)
        return;
    if (frames->len == LTL_MOST_FRAMES) {
        viewer_show_message(state, "The walk is full at %d frames; R ends it", LTL_MOST_FRAMES);
        return;
    }
    g_array_append_val(frames, aim);

    /* After a failure, only finish_recording tries again. */
    g_autoptr(GError) problem = NULL;
    if ((frames->len == 2 || state->recording->file) && !write_new_frames(state, &problem))
        report_not_saved(state, problem);
}

static void announce_walk(viewer *state)
{
    const char *path = state->recording->path, *const *shown = state->request.methods;
    const char *methods[] = {shown[0], shown[1] == shown[0] ? NULL : shown[1], NULL};
    g_autoptr(GString) line = command_for(state, "flicker", methods, (ltl_aim){0});
    if (state->spec->width)
        g_string_append_printf(line, " --size %dx%d", state->spec->width, state->spec->height);
    append_word(line, " --camera-path ", path);
    announce_saved(state, "walk", path, line->str);
    viewer_show_message(state, "Saved %u frames as %s; the command is in the terminal",
                        state->recording->frames->len, path);
}

bool finish_recording(viewer *state)
{
    g_autoptr(GError) problem = NULL;
    record_frame(state);
    if (state->recording->frames->len < 2) {
        viewer_show_message(state, "The camera did not move, so there is no walk to save");
    } else if (write_new_frames(state, &problem)) {
        announce_walk(state);
    } else {
        report_not_saved(state, problem);
        return false;
    }
    g_clear_pointer(&state->recording, recording_free);
    return true;
}
