/* The bundled experiments, and the examples in the manual, still run. */
#include "cli/spawn.h"

#include "runner/experiment_file.h"

START_TEST(bundled_experiments_run_quickly)
{
    for (const ltl_resource *bundled = bundled_experiments; bundled->name; bundled++) {
        g_autofree char *arguments = g_strconcat("run --quick --json ", bundled->name, NULL);
        json_auto_t *rows = ltlab_json(arguments);
        ck_assert_uint_gt(json_array_size(rows), 1);
    }
}
END_TEST

START_TEST(the_manuals_experiment_runs)
{
    g_autofree char *path =
        g_build_filename(g_getenv("LTLAB_SOURCE"), "docs", "experiments.md", NULL);
    g_autofree char *page = read_text(path);
    g_auto(GStrv) pieces = g_regex_split_simple("```(?:yaml)?\n", page, 0, 0);
    ck_assert_uint_ge(g_strv_length(pieces), 3);
    write_text("example.yaml", pieces[1]);
    json_auto_t *rows = ltlab_json("run example.yaml --quick --json");
    ck_assert_uint_gt(json_array_size(rows), 1);
}
END_TEST

void add_docs(TCase *tests)
{
    tcase_add_test(tests, bundled_experiments_run_quickly);
    tcase_add_test(tests, the_manuals_experiment_runs);
}
