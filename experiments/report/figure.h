/* One plot on its own, outside a result folder. */
#ifndef REPORT_FIGURE_H
#define REPORT_FIGURE_H

#include "core/error.h"

/* `data` sets what the asset's script needs. Makes FOLDER/NAME.svg, .pdf, .png and .gp. */
bool figure_draw(const char *folder, const char *name, const char *data, const char *asset,
                 GError **error);

#endif
