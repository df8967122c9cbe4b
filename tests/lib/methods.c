#include "support/support.h"

#include "core/braces.h"

START_TEST(every_module_is_described_and_round_trips)
{
    for (const ltl_module *const *module = ltl_builtin.modules; *module; module++) {
        ck_assert((*module)->summary && (*module)->summary[0]);
        for (const ltl_parameter *p = (*module)->parameters; p && p->name; p++)
            ck_assert(p->meaning && p->offset < (*module)->size);
        g_auto(ltl_instance) first = instance_of((*module)->family, (*module)->name);
        ck_assert_ptr_eq(first.module, *module);
        g_autofree char *text = ltl_instance_text(&first);
        g_auto(ltl_instance) second = instance_of((*module)->family, text);
        g_autofree char *again = ltl_instance_text(&second);
        ck_assert_str_eq(text, again);
    }
}
END_TEST

static const char *const mistakes[][2] = {
    {"paht", "nearest is 'path'"},
    {"path:direction=cosine", "nearest is 'directions'"},
    {"path:directions=cosin", "nearest is 'cosine'"},
    {"path:mis=Power", "nearest is 'power'"},
    {"path:nee=of", "nearest is 'off'"},
    {"path:bounces=unlimted", "nearest is 'unlimited'"},
    {"path:bounces=-1", "outside the range 0 to"},
    {"path:bounces=1,5", "comma"},
    {"path:nee", "key=value"},
    {"path,nee=off", "colon"},
    {"path:nee=on,nee=off", "twice"},
    {"path:nee.x=1", "not a module"},
    {"path:sampler.scramble=on", "unknown independent parameter"},
    {"whitted:mis=off", "unknown whitted parameter"},
};

START_TEST(a_mistake_names_its_cause)
{
    g_auto(ltl_instance) instance = {0};
    g_autoptr(GError) error = NULL;
    ck_assert(
        !ltl_instance_parse(&instance, &ltl_builtin, LTL_INTEGRATOR, mistakes[_i][0], &error));
    ASSERT_CONTAINS(error->message, mistakes[_i][1]);
}
END_TEST

START_TEST(a_dotted_key_reaches_a_module_named_after_it)
{
    static const ltl_parameter inner_table[] = {{"floor", LTL_FLOAT, 0, "0.5", 0, 1, .meaning = ""},
                                                {0}};
    static const ltl_parameter outer_table[] = {
        {"lights", LTL_SUBMODULE, 0, "plain", .family = LTL_LIGHTS}, {0}};
    static const ltl_module plain = {LTL_LIGHTS, .name = "plain"};
    static const ltl_module inner = {LTL_LIGHTS, "pilot", .parameters = inner_table, .size = 4};
    static const ltl_module outer = {LTL_INTEGRATOR, "outer", .parameters = outer_table,
                                     .size = sizeof(ltl_instance)};
    ltl_registry registry = {(const ltl_module *const[]){&plain, &inner, &outer, NULL}, NULL};
    g_auto(ltl_instance) method = {0};
    MUST(ltl_instance_parse(&method, &registry, LTL_INTEGRATOR,
                            "outer: lights.floor = 0.25, lights=pilot", &error));
    g_autofree char *text = ltl_instance_text(&method);
    ck_assert_str_eq(text, "outer:lights=pilot,lights.floor=0.25");
}
END_TEST

/* The expected words are those that bash gives. */
static const char *const sweeps[][2] = {{"a{b,c}d{e,f}", "abde abdf acde acdf"},
                                        {"x={1,{2,3}y,}", "x=1 x=2y x=3y x="},
                                        {"n={3..1}", "n=3 n=2 n=1"},
                                        {"a=1,b=2", "a=1,b=2"}};

START_TEST(braces_expand_as_in_a_shell)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    MUST(ltl_expand_braces(sweeps[_i][0], texts, &error));
    g_ptr_array_add(texts, NULL);
    g_autofree char *all = g_strjoinv(" ", (char **)texts->pdata);
    ck_assert_str_eq(all, sweeps[_i][1]);
}
END_TEST

START_TEST(bad_or_huge_sweeps_are_refused)
{
    static const char *const patterns[] = {"a{b,c", "a}b", "{1..999999999}",
                                           "{0..9}{0..9}{0..9}{0..9}{0..9}"};
    for (int i = 0; i < COUNT(patterns); i++) {
        g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
        ck_assert(!ltl_expand_braces(patterns[i], texts, NULL));
    }
}
END_TEST

void add_methods(TCase *tests)
{
    tcase_add_test(tests, every_module_is_described_and_round_trips);
    tcase_add_loop_test(tests, a_mistake_names_its_cause, 0, COUNT(mistakes));
    tcase_add_test(tests, a_dotted_key_reaches_a_module_named_after_it);
    tcase_add_loop_test(tests, braces_expand_as_in_a_shell, 0, COUNT(sweeps));
    tcase_add_test(tests, bad_or_huge_sweeps_are_refused);
}
