#include "runner/exhibit_files.h"

#include <glib/gstdio.h>

#include "spec/claims_and_figures.h"

static void remove_claims(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, CLAIM_TABLE, NULL), *text = NULL;
    if (g_file_get_contents(path, &text, NULL, NULL) && g_str_has_prefix(text, CLAIM_COLUMNS))
        g_remove(path);
}

static void remove_figures(const char *folder)
{
    g_autofree char *index = g_build_filename(folder, "plots", FIGURE_INDEX, NULL), *text = NULL;
    if (!g_file_get_contents(index, &text, NULL, NULL))
        return;
    g_auto(GStrv) names = g_strsplit_set(text, "\r\n", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, "plots", *name, NULL);
        if (g_regex_match_simple("\\A" FIGURE_NAME_PATTERN
                                 "\\.(svg|pdf|png|gp|tex|pixels\\.png)\\z",
                                 *name, G_REGEX_RAW, 0))
            g_remove(path);
    }
    g_remove(index);
}

void exhibit_files_remove(const char *folder)
{
    remove_claims(folder);
    remove_figures(folder);
}
