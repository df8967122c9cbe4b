/* The CSV files of a sequence: flicker.csv for the whole, and frames.csv for each frame. */
#ifndef RUNNER_FRAME_TABLES_H
#define RUNNER_FRAME_TABLES_H

#include "results/results.h"

bool frame_tables_write(const results *self, const char *folder, GError **error);

/* Fills in results that have their scenes and methods from the manifest. */
bool frame_tables_read(results *self, const char *folder, GError **error);

/* Sets each of a row's numbers under its column's name. */
void frame_row_to_json(const frame_result *row, json_t *object);

#endif
