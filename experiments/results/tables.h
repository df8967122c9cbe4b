/* The CSV files of a result folder. Each is a list of columns, which serves for writing it and for
 * reading it back. */
#ifndef LTL_RESULTS_TABLES_H
#define LTL_RESULTS_TABLES_H

#include "results/results.h"
#include "support/table.h"

bool tables_write(const results *self, const char *folder, GError **error);

/* Fills in results that have their scenes, methods and budgets from the manifest. */
bool tables_read(results *self, const char *folder, GError **error);

/* Whether every experiment has a column or quantity of that name. */
bool tables_have_column(const char *name);

/* The set of those whose intervals the tables hold. */
GHashTable *tables_quantities_with_intervals(const results *self);

/* Adds, for programs, the columns of flicker.csv that come after its scene and method. */
void tables_add_flicker_columns(table *row, const results *self, const method_result *method);

#endif
