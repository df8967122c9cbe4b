#include "support/cache_path.h"

#include <glib.h>

char *cache_path(const char *folder, const char *name)
{
    const char *chosen = g_getenv("LTLAB_CACHE");
    g_autofree char *usual = g_build_filename(g_get_user_cache_dir(), "ltlab", NULL);
    g_autofree char *path =
        g_build_filename(chosen && *chosen ? chosen : usual, folder, name, NULL);
    return g_canonicalize_filename(path, NULL);
}
