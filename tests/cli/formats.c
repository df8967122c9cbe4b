/* Folders and references that format 1 stored open, whole, in every later version. The fixture is
 * never made again: if a test here fails, the reader needs a migration. */
#include "cli/folders.h"

#include <unistd.h>

#define KEY "27486012a3264a998cd219b3"
#define EXPERIMENT "converge cornell path path:nee=off --size 4x4 --spp 2 --runs 2"

static void unpack(void)
{
    shell("cp -R \"$LTLAB_SOURCE\"/tests/fixtures/format-1/. .; chmod -R u+w .");
}

/* The tables hold ten digits. Summing in another order moves the last few. */
static void assert_same_column(const char *stored, const char *made, const char *name)
{
    g_autofree char *first = column_of(stored, name), *second = column_of(made, name);
    g_auto(GStrv) old = g_strsplit(first, "|", -1), new = g_strsplit(second, "|", -1);
    ck_assert(g_strv_length(old) > 2 && g_strv_length(old) == g_strv_length(new));
    for (int i = 0; *old[i]; i++)
        ck_assert_double_eq_tol(g_ascii_strtod(new[i], NULL) / g_ascii_strtod(old[i], NULL), 1,
                                1e-6);
}

/* The last row of the report is the last of the table. */
static void assert_reported(const char *folder, const char *table, const char *column,
                            const char *key)
{
    g_autofree char *path = g_build_filename(folder, table, NULL),
                    *stored = column_of(path, column),
                    *arguments = g_strconcat("report --json ", folder, NULL),
                    *page = g_build_filename(folder, "report.html", NULL);
    json_auto_t *rows = ltlab_json(arguments);
    g_auto(GStrv) cells = g_strsplit(stored, "|", -1);
    json_t *shown = json_object_get(json_array_get(rows, json_array_size(rows) - 1), key);
    ck_assert_double_eq_tol(json_number_value(shown),
                            g_ascii_strtod(cells[g_strv_length(cells) - 2], NULL), 1e-7);
    g_autofree char *html = read_text(page);
    ASSERT_CONTAINS(html, "data:image/png");
}

START_TEST(format_1_is_reported)
{
    unpack();
    assert_reported("converge", "summary.csv", "relmse", "error");
    assert_reported("flicker", "flicker.csv", "relflicker", "relflicker");
}
END_TEST

START_TEST(format_1_shards_merge)
{
    unpack();
    succeed("merge shard-1 shard-2 -o out");
    assert_same_column("converge/runs.csv", "out/runs.csv", "mse");
    assert_same_column("converge/summary.csv", "out/summary.csv", "relmse");
}
END_TEST

/* Another build's reference is used only when it is asked for. Then the errors are those that it
 * gave. */
START_TEST(format_1_references_are_listed_and_can_be_named)
{
    unpack();
    g_auto(output) listed = ltlab(0, "cache");
    ASSERT_CONTAINS(listed.out, "cornell, 4x4, path at 32 spp (another build)  " KEY);
    const char *const ways[] = {"cache/references/" KEY, KEY, "converge"};
    for (int i = 0; i < COUNT(ways); i++) {
        g_autofree char *arguments = g_strconcat(EXPERIMENT " -o out --reference ", ways[i], NULL);
        succeed(arguments);
        assert_same_column("converge/summary.csv", "out/summary.csv", "relmse");
        assert_same_column("converge/summary.csv", "out/summary.csv", "mse_high");
    }
    ck_assert_int_eq(count_cells("out"), 4);
    shell("test $(ls cache/references/*.cell | wc -l) = 8");
    succeed(EXPERIMENT " -o out --reference path --reference-spp 32");
    shell("test $(ls cache/references/*.cell | wc -l) = 16");
}
END_TEST

/* Their claims need the replicates, and their figures the diagnostics. */
START_TEST(format_1_claims_and_diagnostics_are_reported_as_they_were)
{
    static const char *const folders[] = {"still", "sequence", "shadows"};
    static const char *const shown[] = {"Stored photons", "Where the light comes from",
                                        "Shadows against rays"};
    unpack();
    g_autofree char *arguments = g_strconcat("report ", folders[_i], NULL);
    g_autofree char *spoil = g_strdup_printf("echo >>%s/claims.csv", folders[_i]);
    shell(spoil); /* so that it is set aside, not replaced */
    succeed(arguments);
    ck_assert(chdir(folders[_i]) == 0);
    assert_same_column("replaced-1/claims.csv", "claims.csv", "measured");
    g_autofree char *page = read_text("report.html");
    ASSERT_CONTAINS(page, shown[_i]);
}
END_TEST

START_TEST(format_1_experiments_run_again)
{
    unpack();
    succeed("run converge/experiment.yaml -o converge");
    succeed("run flicker/experiment.yaml -o flicker");
}
END_TEST

void add_formats(TCase *tests)
{
    tcase_add_test(tests, format_1_is_reported);
    tcase_add_test(tests, format_1_shards_merge);
    tcase_add_test(tests, format_1_references_are_listed_and_can_be_named);
    tcase_add_loop_test(tests, format_1_claims_and_diagnostics_are_reported_as_they_were, 0, 3);
    tcase_add_test(tests, format_1_experiments_run_again);
}
