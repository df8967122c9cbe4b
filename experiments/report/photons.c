#include "report/photons.h"

#include "core/file.h"
#include "report/html/template.h"
#include "results/folder.h"
#include "runner/photon_plot.h"

bool photons_append(GString *page, const report_view *view, const scene_result *scene,
                    GError **error)
{
    g_autoptr(GString) figures = g_string_new(NULL);
    for (int m = 0; m < (int)scene->methods->len; m++) {
        const method_result *method = method_at(scene, m);
        g_autofree char *path = folder_image_path(view->folder, method->stem, PHOTON_PLOT_ENDING);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        g_autofree char *address = data_address("image/png", ltl_file_read(path, error));
        if (!address)
            return false;
        template_fill(figures, "photon-plot", "label", method->label, "picture", address, NULL);
    }
    if (figures->len)
        template_fill(page, "photon-plots", "figures", figures->str, NULL);
    return true;
}
