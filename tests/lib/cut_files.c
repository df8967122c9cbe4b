/* A file that is cut at any byte loads, or gives an error that names it. */
#include "support/parsers.h"
#include "support/support.h"

#include "core/file.h"

START_TEST(a_cut_file_loads_or_is_named)
{
    const parser *kind = &parsers[_i];
    MUST(write_fixtures(&error));
    g_autoptr(GBytes) whole = ltl_file_read(kind->file, NULL);
    MUST(kind->parse(whole, kind->file, &error));
    for (size_t size = 0; size < g_bytes_get_size(whole); size++) {
        g_autoptr(GBytes) cut = g_bytes_new(g_bytes_get_data(whole, NULL), size);
        g_autoptr(GError) error = NULL;
        bool loads = kind->parse(cut, kind->file, &error);
        ck_assert_msg(loads ? !error && !kind->knows_its_end
                            : strstr(error->message, kind->file) != NULL,
                      "%s at %zu: %s", kind->file, size, error ? error->message : "it loads");
    }
}
END_TEST

void add_cut_files(TCase *tests)
{
    int count = 0;
    while (parsers[count].name)
        count++;
    tcase_add_loop_test(tests, a_cut_file_loads_or_is_named, 0, count);
}
