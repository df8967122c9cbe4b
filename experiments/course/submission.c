#include "course/submission.h"

#include <glib/gstdio.h>
#include <string.h>

#include "core/file.h"

enum { LARGEST_FILE = 1 << 20, DEEPEST = 4 };

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* `has_work` is set if a file in it could be part of a submission. */
static GPtrArray *list_folders(const char *folder, bool *has_work, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    GPtrArray *names = listing ? g_ptr_array_new_with_free_func(g_free) : NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] == '.' || strcmp(name, "__MACOSX") == 0)
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(names, g_strdup(name));
        else
            *has_work |= g_str_has_suffix(name, ".c") || g_str_has_suffix(name, ".yaml");
    }
    if (names)
        g_ptr_array_sort(names, by_text);
    return names;
}

GPtrArray *submission_folders(const char *folder, GError **error)
{
    bool has_work = false;
    return list_folders(folder, &has_work, error);
}

char *submission_archives(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GString *names = g_string_new(NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_regex_match_simple("^[^.].*\\.(zip|tar|tgz|gz|7z|rar)$", name,
                                 G_REGEX_CASELESS | G_REGEX_RAW, 0))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", name);
    return g_string_free(names, FALSE);
}

char *submission_root(const char *folder)
{
    char *root = g_strdup(folder);
    for (int depth = 0; depth < DEEPEST; depth++) {
        bool has_work = false;
        g_autoptr(GPtrArray) inner = list_folders(root, &has_work, NULL);
        if (!inner || has_work || inner->len != 1)
            break;
        g_autofree char *outer = root;
        root = g_build_filename(outer, inner->pdata[0], NULL);
    }
    return root;
}

bool submission_check_file(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return ltl_fail(error, "%s is missing", path);
    return (S_ISREG(status.st_mode) && status.st_size <= LARGEST_FILE) ||
           ltl_fail(error, "%s must be a plain file of at most 1 MB", path);
}

node *submission_yaml(const char *path, GError **error)
{
    g_autoptr(GBytes) file = submission_check_file(path, error) ? ltl_file_read(path, error) : NULL;
    return file ? yaml_tree_read(g_bytes_get_data(file, NULL), g_bytes_get_size(file), path, error)
                : NULL;
}
