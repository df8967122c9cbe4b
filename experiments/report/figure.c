#include "report/figure.h"

#include "core/file.h"

#include "report/plots/gnuplot.h"
#include "report/report.h"

bool figure_draw(const char *folder, const char *name, const char *data, const char *asset,
                 GError **error)
{
    g_autoptr(GString) script =
        g_string_new("# To draw this again: gnuplot FILE, in its folder.\nset encoding utf8\n");
    gnuplot_assign(g_string_append(script, data), "name", name);
    const char *const assets[] = {"plain.gp", asset, "formats.gp"};
    for (size_t i = 0; i < G_N_ELEMENTS(assets); i++)
        g_string_append(script, ltl_resource_find(report_assets, assets[i]));
    gnuplot_job job;
    return ltl_folder_create(folder, error) &&
           gnuplot_start(&job, folder, name, script->str, error) && gnuplot_finish(&job, error);
}
