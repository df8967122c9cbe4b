/* The CSV files of a result folder. */
#ifndef RUNNER_TABLES_H
#define RUNNER_TABLES_H

#include "runner/results.h"

bool tables_write(const results *self, const char *folder, GError **error);

/* Fills in results that have their scenes, methods and budgets from the manifest. */
bool tables_read(results *self, const char *folder, GError **error);

/* Whether a column of that name is in the tables of every experiment. */
bool tables_have_column(const char *name);

#endif
