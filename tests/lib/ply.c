#include "support/support.h"

#include "scene/build/mesh.h"

/* One quadrilateral. Each vertex begins with a byte of 10, which looks like a line end. */
static const double corners[4][3] = {{0, 0, 0}, {-1.5, 0, 0}, {-1.5, 2, 0}, {0, 2, 0.25}};

static void append_bytes(GString *file, const void *value, int size, bool big_endian)
{
    for (int i = 0; i < size; i++)
        g_string_append_c(
            file,
            ((const char *)value)[big_endian == (G_BYTE_ORDER == G_BIG_ENDIAN) ? i : size - 1 - i]);
}

static GBytes *ply_file(int variant)
{
    static const char *const formats[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    int format = variant % 3;
    GString *file = g_string_new(NULL);
    g_string_printf(file,
                    "ply\nformat %s 1.0\ncomment a test\nelement vertex 4\nproperty uchar red\n"
                    "property float x\nproperty double y\nproperty float32 z\nelement face 1\n"
                    "property list uchar int vertex_indices\nproperty short extra\nend_header\n",
                    formats[format]);
    if (format == 0)
        g_string_append(file, "10 0 0 0\n10 -1.5 0 0\n10 -1.5 2 0\n10 0 2 .25\n4 0 1 2 3 7");
    if (variant >= 3)
        g_string_replace(file, "\n", variant < 6 ? "\r\n" : "\r", 0);
    for (int v = 0; format && v < 4; v++) {
        g_string_append_c(file, 10);
        append_bytes(file, &(float){(float)corners[v][0]}, 4, format == 2);
        append_bytes(file, &corners[v][1], 8, format == 2);
        append_bytes(file, &(float){(float)corners[v][2]}, 4, format == 2);
    }
    if (format) {
        g_string_append_c(file, 4);
        for (int v = 0; v < 4; v++)
            append_bytes(file, &v, 4, format == 2);
        append_bytes(file, &(int16_t){-7}, 2, format == 2);
    }
    return g_string_free_to_bytes(file);
}

START_TEST(every_encoding_gives_the_same_mesh_and_no_cut_loads)
{
    g_autoptr(GBytes) file = ply_file(_i);
    g_autoptr(ltl_mesh) mesh = NULL;
    MUST((mesh = ltl_ply_decode(file, &error)));
    const int indices[] = {0, 1, 2, 0, 2, 3};
    ck_assert(mesh->positions->len == 4 && mesh->indices->len == 6 && mesh->normals->len == 0);
    ck_assert_mem_eq(mesh->positions->data, corners, sizeof corners);
    ck_assert_mem_eq(mesh->indices->data, indices, sizeof indices);
    for (size_t size = 0; size < g_bytes_get_size(file); size++) {
        g_autoptr(GBytes) cut = g_bytes_new(g_bytes_get_data(file, NULL), size);
        g_autoptr(GError) error = NULL;
        ck_assert_msg(!ltl_ply_decode(cut, &error) && error, "at %zu", size);
    }
}
END_TEST

void add_ply(TCase *tests)
{
    tcase_add_loop_test(tests, every_encoding_gives_the_same_mesh_and_no_cut_loads, 0, 9);
}
