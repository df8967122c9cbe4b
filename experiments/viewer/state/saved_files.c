#include "viewer/state/saved_files.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

#include "core/file.h"
#include "run/bad_samples.h"
#include "support/labels.h"
#include "viewer/state/status.h"

char *saved_path(const viewer *self, int number, saved_kind kind)
{
    static const char *const endings[] = {".exr", "-left.exr", "-right.exr", "-window.png",
                                          "-walk.txt"};
    g_autofree char *scene = scene_short_name(self->setup.loaded->name->text),
                    *name = g_strdup_printf("%s-%d%s", scene, number, endings[kind]);
    return g_build_filename(self->setup.folder, name, NULL);
}

static bool is_free(const viewer *self, int number)
{
    for (saved_kind kind = ONLY_PICTURE; kind <= WALK_FILE; kind++) {
        g_autofree char *path = saved_path(self, number, kind);
        struct stat status;
        if (lstat(path, &status) == 0)
            return false;
    }
    return true;
}

static bool fail_to_write(const char *path, GError **error)
{
    return ltl_fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

FILE *create_new(const char *path, GError **error)
{
    FILE *file = fopen(path, "wbx");
    if (!file)
        fail_to_write(path, error);
    return file;
}

FILE *create_numbered(const viewer *self, saved_kind kind, int *number, GError **error)
{
    if (self->setup.folder[0] && !ltl_folder_create(self->setup.folder, error))
        return NULL;
    for (*number = 1;; ++*number) {
        if (!is_free(self, *number))
            continue;
        g_autofree char *path = saved_path(self, *number, kind);
        FILE *file = create_new(path, error);
        if (file || is_free(self, *number))
            return file;
        g_clear_error(error); /* another program has just taken the number */
    }
}

bool write_through(FILE *file, const char *path, const void *data, size_t size, GError **error)
{
    return (fwrite(data, 1, size, file) == size && fflush(file) == 0) || fail_to_write(path, error);
}

void report_not_saved(viewer *self, const GError *problem)
{
    viewer_show_message(self, "Not saved: %s", problem->message);
    console_warn(self->setup.out, "%s", problem->message);
}

GString *command_for(const viewer *self, const char *verb, const char *const *methods,
                     ltl_aim camera)
{
    experiment shown = *self->spec;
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

void announce_saved(const viewer *self, const char *event, const char *path, const char *command)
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
