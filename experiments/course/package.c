#include "course/package.h"

#include <glib/gstdio.h>
#include <string.h>

#include "core/file.h"
#include "course/handout.h"

/* The build makes this from the files in gradescope/. */
extern const ltl_resource gradescope_scripts[];

static bool write_in(const char *folder, const char *name, const void *data, size_t size, int mode,
                     GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, mode,
                                    error);
}

static bool run_zip(const char *folder, GError **error)
{
    const char *arguments[] = {"zip", "-q", "-r", "-X", "../autograder.zip", ".", NULL};
    int status = 0;
    return (g_spawn_sync(folder, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                         NULL, &status, error) &&
            g_spawn_check_wait_status(status, error)) ||
           ltl_fail_at(error, "a package needs the program zip (on Debian, install zip): ");
}

bool package_write(const assignment *task, GBytes *source, const char *salt, const char *path,
                   GError **error)
{
    g_autoptr(scratch_folder) scratch = g_dir_make_tmp("ltlab-package-XXXXXX", error);
    if (!scratch)
        return false;
    g_autofree char *top = g_build_filename(scratch, "top", NULL),
                    *inner = g_build_filename(top, "assignment", NULL),
                    *made = g_build_filename(scratch, "autograder.zip", NULL);
    bool done = handout_write_source(task, inner, false, error) &&
                write_in(top, "ltlab.tar.gz", g_bytes_get_data(source, NULL),
                         g_bytes_get_size(source), 0644, error) &&
                (!salt || write_in(top, "salt", salt, strlen(salt), 0600, error));
    for (const ltl_resource *script = gradescope_scripts; done && script->name; script++)
        done = write_in(top, script->name, script->text, strlen(script->text), 0755, error);
    g_autoptr(GBytes) archive = done && run_zip(top, error) ? ltl_file_read(made, error) : NULL;
    return archive &&
           ltl_file_write(path, g_bytes_get_data(archive, NULL), g_bytes_get_size(archive), error);
}
