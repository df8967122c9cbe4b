/* Figures that a file lays out, and those of an equal-time comparison. */
#include "cli/folders.h"

#include "image/formats.h"

static bool exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void keep_text(GMarkupParseContext *context, const char *text, gsize length, void *all,
                      GError **error)
{
    g_autofree char *piece = g_strstrip(g_strndup(text, length));
    if (piece[0])
        g_string_append_printf(all, "%s|", piece);
}

/* Its texts, with '|' after each. */
static char *texts_in(const char *path)
{
    g_autofree char *svg = read_text(path);
    GString *texts = g_string_new(NULL);
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&(GMarkupParser){.text = keep_text}, 0, texts, NULL);
    MUST(g_markup_parse_context_parse(context, svg, -1, &error));
    return g_string_free(texts, FALSE);
}

START_TEST(equal_time_gives_a_papers_figure_and_table)
{
    json_auto_t *rows = ltlab_json("converge {cornell,furnace} path:nee=off path --time 0.01 "
                                   "--size 32x32 --runs 3 --reference-spp 256 -o out --json");
    g_autofree char *figure = texts_in("out/plots/paper.svg"),
                    *table = read_text("out/plots/paper-table.tex");
    g_autofree char *samples =
        g_strdup_printf("|spp|%.0f|%.0f|ratio|1|",
                        json_number_value(json_object_get(json_array_get(rows, 0), "spp")),
                        json_number_value(json_object_get(json_array_get(rows, 1), "spp")));
    ASSERT_CONTAINS(figure, "cornell|path:nee=off|path|reference|relmse|");
    ASSERT_CONTAINS(figure, samples);
    ASSERT_CONTAINS(table, "scene &  & path:nee=off & path \\\\\n");
    ASSERT_CONTAINS(table, "\nfurnace & relmse & $");
    ck_assert(exists("out/plots/paper.pdf") && exists("out/plots/paper.png"));

    shell("cp out/plots/paper.pixels.png before.png");
    succeed("report out --crop 4,4,8,8 --metric mse --baseline 2 --label 2=Ours");
    g_autofree char *redone = texts_in("out/plots/paper.svg"),
                    *turned = read_text("out/plots/paper-table.tex");
    ASSERT_CONTAINS(redone, "cornell|path:nee=off|Ours|reference|mse|");
    ASSERT_CONTAINS(turned, "the error of Ours over");
    ck_assert(g_regex_match_simple("\n & ratio & [^&]+ & \\$1\\$ ", turned, 0, 0));
    ck_assert(!same_files("before.png", "out/plots/paper.pixels.png"));
}
END_TEST

/* The box has a red wall on the left, and a green one on the right. */
START_TEST(a_crop_shows_its_own_pixels)
{
    write_text("a.yaml", "scenes: cornell\nmethods: path\nsize: 20x20\nspp: 4\nruns: 2\nfigures:\n"
                         "  - {name: f, images: [], reference: off, exposure: 1,\n"
                         "     crop: ['2,9,1,1', '85%,45%,5%,5%']}\n");
    succeed("run a.yaml -o out");
    g_autoptr(ltl_image) sheet = NULL, whole = NULL;
    MUST((sheet = ltl_image_read("out/plots/f.pixels.png", &error)) &&
         (whole = ltl_image_read("out/images/1-cornell.1-path.exr", &error)));
    for (int i = 0; i < 2; i++) {
        ltl_rgb shown =
                    ltl_image_colour(sheet, sheet->width - 100, (1 + 2 * i) * sheet->height / 4),
                own = ltl_image_colour(whole, i ? 17 : 2, 9);
        ck_assert((own.x > own.y) == (i == 0));
        for (int c = 0; c < 3; c++)
            ck_assert_float_eq_tol(ltl_component(shown, c), 2 * ltl_component(own, c), 0.005f);
    }
}
END_TEST

/* The first two numbers of each row in one block of a script's data. */
static GArray *block_of(const char *path, int index)
{
    g_autofree char *script = read_text(path);
    g_auto(GStrv) blocks = g_strsplit(script, " NaN NaN NaN NaN\n\n\n", -1);
    ck_assert_int_lt(index + 1, (int)g_strv_length(blocks));
    g_auto(GStrv) rows = g_strsplit(blocks[index], "\n", -1);
    GArray *points = g_array_new(FALSE, FALSE, sizeof(ltl_vec2));
    for (char **row = rows; *row; row++) {
        char *rest = NULL;
        ltl_vec2 point = {.x = strtof(*row, &rest)};
        point.y = strtof(rest, NULL);
        if (**row == ' ')
            g_array_append_val(points, point);
    }
    return points;
}

/* Head-on, a uniform sample of a Phong lobe has the variance (a + 1)^2 / (2a + 3). */
START_TEST(curves_run_along_a_parameter_with_their_theory)
{
    write_text("a.yaml", "scenes: patch:material=phong,exponent={8,2}\nsize: 32x32\nspp: 8\n"
                         "methods: path:nee=off,directions=uniform\nfigures:\n"
                         "  - {name: f, plot: sample_variance, against: exponent,\n"
                         "     theory: (exponent + 1)^2 / (2 * exponent + 3)}\n"
                         "  - {name: g, plot: mse, against: rays, theory: 1 / spp}\n");
    succeed("run a.yaml -o out");
    for (int is_theory = 0; is_theory < 2; is_theory++) {
        g_autoptr(GArray) points = block_of("out/plots/f.gp", is_theory);
        const ltl_vec2 *at = &g_array_index(points, ltl_vec2, 0);
        ck_assert(at[0].x == 2 && at[points->len - 1].x == 8);
        ck_assert((points->len > 2) == is_theory);

        /* Over 7 x 1024 degrees of freedom, one standard error is about 2%. */
        for (guint i = 0; i < points->len; i++)
            ck_assert_float_eq_tol(at[i].y * (2 * at[i].x + 3) / powf(at[i].x + 1, 2), 1,
                                   is_theory ? 1e-5f : (float)SIGMAS * 0.02f);
    }
    g_autoptr(GArray) theory = block_of("out/plots/g.gp", 1);
    ck_assert(g_array_index(theory, ltl_vec2, 0).y == 1 &&
              g_array_index(theory, ltl_vec2, theory->len - 1).y == 0.125f);
}
END_TEST

/* Each text, then its LaTeX, its HTML and its CSV cell. */
static const char *const hostile[][4] = {
    {"`touch made` \"a\" 'b' \\n", "\\textasciigrave{}touch made", "&quot;a&quot;",
     "\n\"`touch made` \"\"a\"\" 'b' \\n\","},
    {"a_b^c @d {/e} & <u>é", "a\\_b\\textasciicircum{}c @d \\{/e\\} \\& ", "&amp; &lt;u&gt;é",
     "\na_b^c @d {/e} & <u>é,"},
    {"=$x, {{name}} 1%d\\def", "=\\$x, \\{\\{name\\}\\} 1\\%d\\textbackslash{}def",
     "=$x, {{name}} 1%d\\def", "\n\"'=$x, {{name}} 1%d\\def\","},
};

START_TEST(a_files_text_stays_text)
{
    const char *const *forms = hostile[_i];
    json_auto_t *string = json_string(forms[0]);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    g_autoptr(GString) file = g_string_new(
        "scenes: {scene: patch, label: TEXT}\nmethods: {method: path, label: TEXT}\nsize: 8x8\n"
        "spp: 2\nclaims: {claim: TEXT, value: spp, of: TEXT, is: 2}\nfigures:\n"
        "  - {name: c, caption: TEXT, plot: mean, x-label: TEXT, y-label: TEXT}\n"
        "  - {name: p, caption: TEXT, images: mean, panels: {label: TEXT}}\n"
        "  - {name: t, caption: TEXT, table: mean}\n");
    g_string_replace(file, "TEXT", quoted, 0);
    free(quoted);
    write_text("a.yaml", file->str);
    g_auto(output) result = ltlab(0, "run a.yaml -o out");
    g_autofree char *curves = texts_in("out/plots/c.svg"), *panels = texts_in("out/plots/p.svg"),
                    *latex = read_text("out/plots/t.tex"), *page = read_text("out/report.html"),
                    *table = read_text("out/claims.csv");
    g_auto(GStrv) between = g_strsplit(curves, forms[0], -1);
    ck_assert_uint_ge(g_strv_length(between), 4); /* both axes, and the key */
    ASSERT_CONTAINS(result.out, forms[0]);
    ASSERT_CONTAINS(panels, forms[0]);
    ASSERT_CONTAINS(latex, forms[1]);
    ASSERT_CONTAINS(page, forms[2]);
    ASSERT_CONTAINS(table, forms[3]);
    ck_assert(!strstr(latex, forms[0]) && !strstr(page, "<u>") && !exists("out/plots/made"));
}
END_TEST

/* The second report stops at its claim, so it is the new results that remove the old. */
START_TEST(old_figures_go_with_their_results_and_no_others)
{
    write_text("a.yaml", "scenes: patch\nmethods: path\nsize: 8x8\nspp: 2\n"
                         "claims: {claim: a, value: spp, is: 2}\n"
                         "figures: [{name: p, images: mse}, {name: t, table: mse}]\n");
    succeed("run a.yaml -o out");
    shell(
        "cd out; test -f claims.csv -a -f plots/p.pdf -a -f plots/t.tex -a -f plots/p.pixels.png\n"
        "touch plots/mine.pdf keep.tex; echo ../keep.tex >>plots/figures.txt");
    write_text("b.yaml", "scenes: furnace\nmethods: path\nsize: 8x8\nspp: 2\n"
                         "claims: {claim: a, value: flicker, is: 2}\n");
    g_auto(output) result = ltlab(2, "run b.yaml -o out --force");
    ASSERT_CONTAINS(result.err, "only a sequence has flicker");
    shell("cd out; test \"$(ls plots | xargs)\" = 'figures.txt mine.pdf' -a -f keep.tex -a ! -f "
          "claims.csv &&\n"
          "! ls images | grep patch");
}
END_TEST

void add_figures(TCase *tests)
{
    tcase_add_test(tests, equal_time_gives_a_papers_figure_and_table);
    tcase_add_test(tests, a_crop_shows_its_own_pixels);
    tcase_add_test(tests, curves_run_along_a_parameter_with_their_theory);
    tcase_add_loop_test(tests, a_files_text_stays_text, 0, COUNT(hostile));
    tcase_add_test(tests, old_figures_go_with_their_results_and_no_others);
}
