/* The manual: its commands run, its links lead somewhere, and its list of modules is current. */
#include "cli/spawn.h"

static char *source_path(const char *name)
{
    return g_build_filename(g_getenv("LTLAB_SOURCE"), name, NULL);
}

/* The README, and every page in docs. */
static GPtrArray *all_pages(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *docs = source_path("docs");
    g_autoptr(GDir) folder = g_dir_open(docs, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (g_str_has_suffix(name, ".md"))
            g_ptr_array_add(paths, g_build_filename(docs, name, NULL));
    g_ptr_array_add(paths, source_path("README.md"));
    return paths;
}

START_TEST(the_manuals_experiment_runs)
{
    g_autofree char *page = manual_page("experiments.md");
    g_auto(GStrv) pieces = g_regex_split_simple("```(?:yaml)?\n", page, 0, 0);
    ck_assert_uint_ge(g_strv_length(pieces), 3);
    write_text("example.yaml", pieces[1]);
    json_auto_t *rows = ltlab_json("run example.yaml --quick --json");
    ck_assert_uint_gt(json_array_size(rows), 1);
}
END_TEST

static void apply_edits(const char *path, char *diff)
{
    g_autofree char *old = read_text(path);
    g_autoptr(GString) text = g_string_new(old);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(diff), "\n", -1);
    for (char **pair = lines; *pair; pair += 2)
        ck_assert_msg(pair[1] && g_string_replace(text, pair[0] + 1, pair[1] + 1, 1) == 1, "%s",
                      pair[0]);
    write_text(path, text->str);
}

/* Runs the fenced commands as they stand. A block of text is part of what the last one prints. */
static void follow(const char *name, const char *source)
{
    g_autofree char *page = manual_page(name);
    g_auto(GStrv) pieces = g_regex_split_simple("```(\\w+)\n([^`]*)```", page, 0, 0);
    g_auto(output) last = {0};
    for (char **block = pieces + 1; *block; block += 3) {
        g_auto(GStrv) lines = g_strsplit(g_strchomp(block[1]), "\n", -1);
        if (strcmp(block[0], "diff") == 0)
            apply_edits(source, block[1]);
        if (strcmp(block[0], "text") == 0)
            ASSERT_CONTAINS(last.out ? last.out : "", block[1]);
        for (char **line = lines; strcmp(block[0], "sh") == 0 && *line; line++) {
            output_clear(&last);
            last = ltlab(strstr(block[2], "exits with 1") ? 1 : 0, *line + strlen("ltlab "));
        }
    }
}

START_TEST(the_page_on_your_own_module_can_be_followed)
{
    follow("your-module.md", "ramp.c");
    ck_assert(g_file_test("checks/directions-ramp.density.png", G_FILE_TEST_EXISTS));
    g_autofree char *column = column_of("out/methods.csv", "method");
    ASSERT_CONTAINS(column, "directions=ramp");
}
END_TEST

START_TEST(the_page_on_reuse_can_be_followed)
{
    follow("reuse.md", "shared.c");
    g_autofree char *column = column_of("out/methods.csv", "method");
    ASSERT_CONTAINS(column, "shared");
}
END_TEST

START_TEST(the_tutorial_can_be_followed)
{
    follow("tutorial.md", NULL);
    g_autofree char *column = column_of("aiming/methods.csv", "method");
    ASSERT_CONTAINS(column, "sampler=sobol");
}
END_TEST

/* What a script of the source prints. It gets the program, and `argument` unless that is NULL. */
static char *script_output(const char *name, const char *argument)
{
    g_autofree char *script = source_path(name), *err = NULL;
    const char *words[] = {script, g_getenv("LTLAB_PROGRAM"), argument, NULL};
    char *out = NULL;
    int ended = 0;
    MUST(g_spawn_sync(NULL, (char **)words, NULL, 0, NULL, NULL, &out, &err, &ended, &error));
    ck_assert_msg(ended == 0, "%s %s: %s", name, argument, err + MAX(strlen(err), 600) - 600);
    return out;
}

START_TEST(a_pages_commands_run)
{
    g_autoptr(GPtrArray) paths = all_pages();
    g_autofree char *page = read_text(paths->pdata[_i]),
                    *ran = script_output("tests/manual.sh", paths->pdata[_i]);
    ck_assert(strcmp(ran, "0\n") != 0 || !strstr(page, "\n\n    ltlab "));
}
END_TEST

START_TEST(the_page_of_modules_is_current)
{
    g_autofree char *page = manual_page("modules.md"),
                    *fresh = script_output("install/modules-page.sh", NULL);
    ck_assert_msg(strcmp(page, fresh) == 0, "run: make -C build modules-page");
}
END_TEST

/* An anchor is its heading in small letters, with hyphens for spaces and no other punctuation. */
static bool has_anchor(const char *path, const char *anchor)
{
    g_autofree char *page = read_text(path);
    g_auto(GStrv) lines = g_strsplit(page, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(GString) own = g_string_new(NULL);
        for (const char *at = *line + strspn(*line, "# "); **line == '#' && *at; at++)
            if (g_ascii_isalnum(*at) || strchr(" -_", *at))
                g_string_append_c(own, (char)(*at == ' ' ? '-' : g_ascii_tolower(*at)));
        if (strcmp(own->str, anchor) == 0)
            return true;
    }
    return false;
}

START_TEST(links_lead_somewhere)
{
    g_autoptr(GPtrArray) paths = all_pages();
    int links = 0;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *page = read_text(path), *folder = g_path_get_dirname(path);
        g_auto(GStrv) pieces = g_regex_split_simple("\\]\\(([^):#]*)#?([^):]*)\\)", page, 0, 0);
        for (char **link = pieces + 1; *link; link += 3, links++) {
            g_autofree char *target =
                link[0][0] ? g_build_filename(folder, link[0], NULL) : g_strdup(path);
            ck_assert_msg(g_file_test(target, G_FILE_TEST_EXISTS) &&
                              (!link[1][0] || has_anchor(target, link[1])),
                          "%s: nothing at %s#%s", path, link[0], link[1]);
        }
    }
    ck_assert_int_gt(links, 100);
}
END_TEST

START_TEST(the_table_of_algorithms_has_every_module_and_only_real_paths)
{
    g_autofree char *page = manual_page("algorithms.md");
    g_auto(GStrv) pieces = g_regex_split_simple("`([a-z]+/[a-z][^`A-Z]*)`", page, 0, 0);
    for (char **piece = pieces; piece[1]; piece += 2) {
        g_autofree char *path = source_path(piece[1]);
        ck_assert_msg(g_file_test(path, G_FILE_TEST_EXISTS), "there is no %s", piece[1]);
    }
    for (const ltl_module *const *module = ltl_builtin.modules; *module; module++) {
        g_autofree char *file = g_strdup_printf(
            "`algorithms/%s/%s.c`", ltl_family_names[(*module)->family], (*module)->name);
        ck_assert_msg((*module)->bias == LTL_PITFALL || strstr(page, file),
                      "docs/algorithms.md needs a row for %s", file);
    }
}
END_TEST

void add_docs(TCase *tests)
{
    g_autoptr(GPtrArray) paths = all_pages();
    tcase_add_test(tests, the_manuals_experiment_runs);
    tcase_add_test(tests, the_page_on_your_own_module_can_be_followed);
    tcase_add_test(tests, the_page_on_reuse_can_be_followed);
    tcase_add_test(tests, the_tutorial_can_be_followed);
    tcase_add_loop_test(tests, a_pages_commands_run, 0, (int)paths->len);
    tcase_add_test(tests, the_page_of_modules_is_current);
    tcase_add_test(tests, links_lead_somewhere);
    tcase_add_test(tests, the_table_of_algorithms_has_every_module_and_only_real_paths);
}
