/* Comma-separated values, as RFC 4180 has them. */
#ifndef LTL_SUPPORT_CSV_H
#define LTL_SUPPORT_CSV_H

#include "core/error.h"

/* Each adds a cell to the row that the text ends in. A label that a spreadsheet would take for a
 * formula gets an apostrophe in front. A number that is not finite is left empty. */
void csv_add_label(GString *text, const char *label);
void csv_add_number(GString *text, double number);
void csv_end_row(GString *text);

typedef struct {
    GBytes *file;
    const char *at;
    GPtrArray *header, *row; /* of strings */
    int line;
} csv_reader;

/* Reads the header. The caller clears the reader in any case. */
bool csv_open(csv_reader *reader, const char *path, GError **error);
void csv_clear(csv_reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(csv_reader, csv_clear)

/* False at the end of the file. */
bool csv_next_row(csv_reader *reader);

/* From the current row. An empty number is NaN. */
const char *csv_label(const csv_reader *reader, const char *column, GError **error);
bool csv_number(const csv_reader *reader, const char *column, double *number, GError **error);

#endif
