#include "runner/photon_plot.h"

#include "render/integrator.h"
#include "results/folder.h"

bool photon_plot_save(const series *cells, loaded_scene *place, const char *folder, GError **error)
{
    const ltl_instance *method = &cells->method->instance;
    const ltl_integrator *integrator = LTL_MODULE_OF(ltl_integrator, *method);
    if (!integrator->plot_photons)
        return true;
    g_autoptr(ltl_frame) frame =
        loaded_scene_frame(place, method, LTL_FOR_RUN, 0, last_budget(cells->result)->spp, error);
    g_autoptr(ltl_image) plot = frame ? integrator->plot_photons(frame, error) : NULL;
    g_autofree char *path = folder_image_path(folder, cells->result->stem, PHOTON_PLOT_ENDING);
    return plot && ltl_image_write(plot, path, error);
}
