/* Findings as text, HTML and CSV. */
#include "report/claims/claims.h"

#include "core/file.h"
#include "core/text.h"
#include "report/html/page.h"
#include "report/html/template.h"
#include "report/summary.h"
#include "results/manifest.h"
#include "runner/exhibit_files.h"
#include "support/csv.h"

static const char *const verdict_names[] = {"holds", "undecided", "refuted"};

static const finding *finding_at(const GArray *findings, guint index)
{
    return &g_array_index(findings, finding, index);
}

/* Moves `index` past the findings of one claim, and returns their worst verdict. */
static verdict pass_claim(const GArray *findings, guint *index)
{
    const json_t *claim = finding_at(findings, *index)->claim;
    verdict worst = HOLDS;
    for (; *index < findings->len && finding_at(findings, *index)->claim == claim; ++*index)
        worst = MAX(worst, finding_at(findings, *index)->found.outcome);
    return worst;
}

int claims_failed(const GArray *findings)
{
    int failed = 0;
    for (guint i = 0; i < findings->len;)
        failed += pass_claim(findings, &i) != HOLDS;
    return failed;
}

static char *expected_text(expectation expected)
{
    if (!isnan(expected.is))
        return g_strconcat(ltl_number(expected.is, 6).text, expected.within > 0 ? " ±" : NULL,
                           ltl_number(expected.within, 3).text, NULL);
    ltl_numeral above = ltl_number(expected.above, 6), below = ltl_number(expected.below, 6);
    if (above.text[0] && below.text[0])
        return g_strdup_printf("between %s and %s", above.text, below.text);
    return g_strconcat(above.text[0] ? "above " : "below ", above.text, below.text, NULL);
}

static char *measure_text(const json_t *claim)
{
    static const char *const kinds[][2] = {
        {"value", ""}, {"slope", "slope of "}, {"ratio", "ratio of "}, {"order", "ratio of "}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (json_object_get(claim, kinds[i][0]))
            return g_strconcat(kinds[i][1], text_in(claim, kinds[i][0]), NULL);
    return g_strdup("relative bias");
}

static char **cells_of(const finding *row, const char *before_expected, const char *before_measured)
{
    g_autofree char *expected = expected_text(row->expected);
    char *cells[] = {
        g_strdup(row->subject),
        measure_text(row->claim),
        g_strconcat(before_expected, expected, NULL),
        isfinite(row->found.interval.value)
            ? interval_text(before_measured, row->found.interval, 5, row->is_doubtful ? " *" : "")
            : g_strconcat(before_measured, "nothing", NULL),
        g_strdup(verdict_names[row->found.outcome]),
        NULL};
    return g_memdup2(cells, sizeof cells);
}

static GPtrArray *notes_on(const GArray *findings)
{
    GPtrArray *notes = g_ptr_array_new();
    bool is_undecided = false, is_doubtful = false;
    for (guint i = 0; i < findings->len; i++) {
        is_undecided |= finding_at(findings, i)->found.outcome == UNDECIDED;
        is_doubtful |= finding_at(findings, i)->is_doubtful;
    }
    if (is_undecided)
        g_ptr_array_add(notes,
                        "Undecided: the interval is too wide to tell, or undefined, and the "
                        "claim counts as failed. Use more --runs, --spp or --reference-spp.");
    if (is_doubtful)
        g_ptr_array_add(notes, "* A few pixels or one run carry this number, so its interval may "
                               "be too narrow.");
    return notes;
}

char *claims_text(const GArray *findings)
{
    GString *text = g_string_new(NULL);
    int count = 0;
    for (guint i = 0, end = 0; i < findings->len; count++) {
        g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
        g_autofree char *claim =
            g_strstrip(g_strdup(text_in(finding_at(findings, i)->claim, "claim")));
        g_string_append_printf(text, "%s  %s\n",
                               pass_claim(findings, &end) == HOLDS ? "yes" : "NO ", claim);
        for (; i < end; i++) {
            char **cells = cells_of(finding_at(findings, i), "expected ", "measured ");
            g_autofree char *subject = cells[0];
            cells[0] = g_strconcat("       ", subject, NULL);
            g_ptr_array_add(rows, cells);
        }
        append_columns(text, rows);
    }
    g_autoptr(GPtrArray) notes = notes_on(findings);
    for (guint i = 0; i < notes->len; i++)
        g_string_append_printf(text, "%s\n", (char *)notes->pdata[i]);
    g_string_append_printf(text, "Claims that hold: %d of %d.", count - claims_failed(findings),
                           count);
    return g_string_free(text, FALSE);
}

void claims_append(GString *page, const GArray *findings)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    page_append_row(rows, "heading-cell", g_strsplit("of,what,expected,measured,verdict", ",", -1));
    for (guint i = 0, end = 0; i < findings->len;) {
        const char *claim = text_in(finding_at(findings, i)->claim, "claim");
        template_fill(rows, "claim", "holds", pass_claim(findings, &end) == HOLDS ? "yes" : "no",
                      "text", claim, NULL);
        for (; i < end; i++)
            page_append_row(rows, "cell", cells_of(finding_at(findings, i), "", ""));
    }
    g_autoptr(GPtrArray) notes = notes_on(findings);
    if (findings->len)
        template_fill(page, "claims", "rows", rows->str, NULL);
    page_append_notes(page, notes);
}

static void add_row(GString *table, const finding *row)
{
    g_autofree char *claim = g_strstrip(
                        g_strdelimit(g_strdup(text_in(row->claim, "claim")), "\r\n", ' ')),
                    *bounds = expected_text(row->expected), *measure = measure_text(row->claim);
    bool is_value = !isnan(row->expected.is);
    csv_add_label(table, claim);
    if (is_value)
        csv_add_number(table, row->expected.is);
    else
        csv_add_label(table, bounds);
    csv_add_number(table, row->found.interval.value);
    csv_add_label(table, row->found.outcome == HOLDS ? "yes" : "no");
    csv_add_label(table, verdict_names[row->found.outcome]);
    csv_add_label(table, row->subject);
    csv_add_label(table, measure);
    csv_add_number(table, row->found.interval.low);
    csv_add_number(table, row->found.interval.high);
    csv_add_number(table, is_value ? row->expected.within : (double)NAN);
    csv_add_number(table, is_value ? row->expected.precision : (double)NAN);
    csv_add_label(table, row->is_doubtful ? "outliers" : "");
    csv_end_row(table);
}

bool claims_write(const GArray *findings, const char *folder, GError **error)
{
    g_autoptr(GString) table = g_string_new(CLAIM_COLUMNS ",low,high,within,precision,caution\n");
    g_autofree char *path = g_build_filename(folder, CLAIM_TABLE, NULL);
    for (guint i = 0; i < findings->len; i++)
        add_row(table, finding_at(findings, i));
    return findings->len == 0 || ltl_file_write(path, table->str, table->len, error);
}
