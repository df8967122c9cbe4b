/* The CSV files of a result folder. */
#ifndef RESULTS_TABLES_H
#define RESULTS_TABLES_H

#include "results/results.h"

bool tables_write(const results *self, const char *folder, GError **error);

/* Fills in results that have their scenes, methods and budgets from the manifest. */
bool tables_read(results *self, const char *folder, GError **error);

/* Whether a column of that name is in the tables of every experiment. */
bool tables_have_column(const char *name);

#endif
