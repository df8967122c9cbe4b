#include "support/csv.h"

#include <math.h>
#include <string.h>

#include "core/file.h"
#include "core/text.h"

/* Each cell is written with a comma after it, and ending the row replaces the last. */
void csv_add_label(GString *text, const char *label)
{
    g_autoptr(GString) cell = g_string_new(label[0] && strchr("=+-@'", label[0]) ? "'" : "");
    g_string_append(cell, label);
    g_string_replace(cell, "\"", "\"\"", 0);
    const char *quote = strpbrk(label, ",;\"") ? "\"" : "";
    g_string_append_printf(text, "%s%s%s,", quote, cell->str, quote);
}

void csv_add_number(GString *text, double number)
{
    g_string_append(text, ltl_number(number, number == floor(number) ? 17 : 10).text);
    g_string_append_c(text, ',');
}

void csv_end_row(GString *text)
{
    text->str[text->len - 1] = '\n';
}

bool csv_next_row(csv_reader *reader)
{
    g_ptr_array_set_size(reader->row, 0);
    for (; *reader->at == '\r' || *reader->at == '\n'; reader->at++)
        reader->line += *reader->at == '\n';
    if (!*reader->at)
        return false;
    GString *cell = g_string_new(NULL);
    for (bool quoted = false; *reader->at && (quoted || !strchr("\r\n", *reader->at));
         reader->at++) {
        if (*reader->at == '"' && !(quoted && reader->at[1] == '"')) {
            quoted = !quoted;
        } else if (*reader->at == ',' && !quoted) {
            g_ptr_array_add(reader->row, g_strdup(cell->str));
            g_string_truncate(cell, 0);
        } else {
            reader->at += *reader->at == '"';
            g_string_append_c(cell, *reader->at);
        }
    }
    g_ptr_array_add(reader->row, g_string_free(cell, FALSE));
    return true;
}

bool csv_open(csv_reader *reader, const char *path, GError **error)
{
    *reader = (csv_reader){.file = ltl_file_read(path, error),
                           .row = g_ptr_array_new_with_free_func(g_free),
                           .line = 1};
    if (!reader->file)
        return false;
    size_t size = 0;
    const char *text = g_bytes_get_data(reader->file, &size);
    reader->at = ltl_skip_byte_order_mark(size ? text : "", size, error);
    if (!reader->at)
        return ltl_fail_at(error, "%s: ", path);
    if (size && !strchr("\r\n", text[size - 1]))
        return ltl_fail(error, "%s does not end with a line break, so it may have been cut short",
                        path);
    csv_next_row(reader);
    reader->header = reader->row;
    reader->row = g_ptr_array_new_with_free_func(g_free);
    return true;
}

void csv_clear(csv_reader *reader)
{
    g_clear_pointer(&reader->file, g_bytes_unref);
    g_clear_pointer(&reader->header, g_ptr_array_unref);
    g_clear_pointer(&reader->row, g_ptr_array_unref);
}

static const char *cell_in(const csv_reader *reader, const char *column, GError **error)
{
    guint index = 0;
    if (!g_ptr_array_find_with_equal_func(reader->header, column, g_str_equal, &index))
        ltl_set_error(error, "there is no column '%s'", column);
    else if (reader->row->len != reader->header->len)
        ltl_set_error(error, "this row has %u cells, not %u", reader->row->len,
                      reader->header->len);
    else
        return reader->row->pdata[index];
    return NULL;
}

const char *csv_label(const csv_reader *reader, const char *column, GError **error)
{
    const char *cell = cell_in(reader, column, error);
    return cell && cell[0] == '\'' ? cell + 1 : cell;
}

bool csv_number(const csv_reader *reader, const char *column, double *number, GError **error)
{
    const char *cell = cell_in(reader, column, error);
    *number = NAN;
    return cell && (!cell[0] || ltl_parse_real(cell, -HUGE_VAL, HUGE_VAL, number, error));
}
