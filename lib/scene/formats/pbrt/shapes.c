/* The Shape directive. */
#include "core/file.h"
#include "scene/formats/pbrt/reader.h"

/* Each fills in a part's geometry, or leaves a problem in the list. */
typedef void shape_reader(pbrt_reader *reader, pbrt_parameters *list, ltl_part *part);

/* The numbers of an attribute that every vertex has, or NULL. */
static const double *per_vertex(pbrt_parameters *list, const char *type, const char *name,
                                guint group, unsigned vertices)
{
    const ltl_array *numbers = pbrt_array(list, type, name, group);
    if (numbers && numbers->len / group != vertices)
        pbrt_complain(list, pbrt_find(list, name), "it has %u values for %u vertices",
                      numbers->len / group, vertices);
    return numbers && !list->problem ? numbers->data : NULL;
}

static bool copy_vertices(pbrt_parameters *list, const ltl_array *positions, ltl_mesh *mesh)
{
    unsigned count = positions->len / 3;
    const char *uv_name = pbrt_find(list, "st") ? "st" : "uv";
    const double *uvs = per_vertex(
        list, pbrt_is(pbrt_find(list, uv_name), "float") ? "float" : "point2", uv_name, 2, count);
    const double *normals = per_vertex(list, "normal", "N", 3, count);
    bool copied = !list->problem &&
                  ltl_array_add(mesh->positions, positions->data, count, &list->problem) &&
                  (!normals || ltl_array_add(mesh->normals, normals, count, &list->problem));
    for (size_t i = 0; copied && uvs && i < count; i++)
        copied = ltl_array_add(mesh->uvs, &(ltl_vec2){(float)uvs[2 * i], (float)uvs[2 * i + 1]}, 1,
                               &list->problem);
    return copied;
}

/* A single face needs no indices. */
static void read_mesh(pbrt_reader *reader, pbrt_parameters *list, ltl_part *part, guint corners)
{
    const ltl_array *positions = pbrt_array(list, "point3", "P", 3);
    const ltl_array *indices = pbrt_array(list, "integer", "indices", corners);
    pbrt_ignore(list, "S", "faceIndices", NULL);
    if (!positions || (!indices && positions->len != 3 * corners)) {
        ltl_set_error(pbrt_problem(list), "a mesh needs \"point3 P\" and \"integer indices\"");
        return;
    }
    ltl_mesh *mesh = ltl_draft_keep(reader->draft, ltl_mesh_new());
    part->mesh = mesh;
    bool copied = copy_vertices(list, positions, mesh);
    for (unsigned i = 0; copied && i < (indices ? indices->len : corners); i++)
        copied = ltl_array_add(mesh->indices,
                               &(int){indices ? (int)ltl_array_at(indices, double, i) : (int)i}, 1,
                               &list->problem);
    if (copied)
        ltl_mesh_check(mesh, &list->problem);
}

static void triangle_mesh(pbrt_reader *reader, pbrt_parameters *list, ltl_part *part)
{
    read_mesh(reader, list, part, 3);
}

static void bilinear_mesh(pbrt_reader *reader, pbrt_parameters *list, ltl_part *part)
{
    part->kind = LTL_PART_PATCHES;
    pbrt_lacks(list, "emissionfilename", "a textured light", "it shines evenly");
    read_mesh(reader, list, part, 4);
}

static void loop_subdivision(pbrt_reader *reader, pbrt_parameters *list, ltl_part *part)
{
    part->kind = LTL_PART_LOOP;
    part->levels = pbrt_int(list, "levels", pbrt_int(list, "nlevels", 3, 0, 13), 0, 13);
    pbrt_ignore(list, "scheme", NULL);
    read_mesh(reader, list, part, 3);
}

static void ply_mesh(pbrt_reader *reader, pbrt_parameters *list, ltl_part *part)
{
    const char *name = pbrt_string(list, "filename", NULL);
    pbrt_lacks(list, "displacement", "displacement", "the surface stays smooth");
    pbrt_ignore(list, "edgelength", NULL);
    if (!name)
        ltl_set_error(pbrt_problem(list), "a plymesh needs \"string filename\"");
    if (!name || list->problem)
        return;
    g_autofree char *path = ltl_path_beside(reader->draft->path, name);
    part->mesh = g_hash_table_lookup(reader->meshes, path);
    g_autoptr(GBytes) file = part->mesh ? NULL : ltl_file_read_unpacked(path, &list->problem);
    if (!file)
        return;
    ltl_mesh *mesh = ltl_draft_keep(reader->draft, ltl_ply_decode(file, &list->problem));
    part->mesh = mesh;
    g_prefix_error(&list->problem, "%s: ", path);
    g_hash_table_insert(reader->meshes, g_steal_pointer(&path), mesh);
}

static double radius_of(pbrt_parameters *list)
{
    return pbrt_float(list, "radius", 1, 1e-9, LTL_LARGEST_COORDINATE);
}

static double coordinate(pbrt_parameters *list, const char *name, double initial)
{
    return pbrt_float(list, name, initial, -LTL_LARGEST_COORDINATE, LTL_LARGEST_COORDINATE);
}

static double degrees_of(pbrt_parameters *list)
{
    return pbrt_float(list, "phimax", 360, 0, 360);
}

static void sphere(pbrt_reader *reader, pbrt_parameters *list, ltl_part *part)
{
    double radius = radius_of(list);
    double z[] = {coordinate(list, "zmin", -radius), coordinate(list, "zmax", radius)};
    double low = CLAMP(fmin(z[0], z[1]), -radius, radius),
           high = CLAMP(fmax(z[0], z[1]), -radius, radius);
    part->surface = (ltl_revolution){
        {sqrt((radius - low) * (radius + low)), sqrt((radius - high) * (radius + high))},
        {low, high},
        .arc = true,
        .degrees = degrees_of(list)};
    part->kind = low == -radius && high == radius && part->surface.degrees == 360
                     ? LTL_PART_SPHERE
                     : LTL_PART_REVOLUTION;
}

static void disk(pbrt_reader *reader, pbrt_parameters *list, ltl_part *part)
{
    double radius = radius_of(list), height = coordinate(list, "height", 0);
    double inner = pbrt_float(list, "innerradius", 0, 0, radius);
    part->surface =
        (ltl_revolution){{radius, inner}, {height, height}, .degrees = degrees_of(list)};
    part->kind = inner == 0 && part->surface.degrees == 360 ? LTL_PART_DISK : LTL_PART_REVOLUTION;
}

static void cylinder(pbrt_reader *reader, pbrt_parameters *list, ltl_part *part)
{
    double radius = radius_of(list),
           z[] = {coordinate(list, "zmin", -1), coordinate(list, "zmax", 1)};
    part->surface = (ltl_revolution){
        {radius, radius}, {fmin(z[0], z[1]), fmax(z[0], z[1])}, .degrees = degrees_of(list)};
    part->kind = LTL_PART_REVOLUTION;
}

static bool add_part(pbrt_reader *reader, ltl_part part, GError **error)
{
    if (part.placement.material == PBRT_INVISIBLE)
        return true;
    if (part.placement.material == PBRT_DEFAULT_MATERIAL) {
        if (reader->default_material < 0)
            reader->default_material = ltl_draft_plain_look(reader->draft, false, error);
        part.placement.material = reader->default_material;
    }
    if (reader->draft->open_object && ltl_largest(part.placement.emission) > 0)
        ltl_scene_notice(reader->scene,
                         "area lights inside objects shine here, though not in pbrt");
    return part.placement.material >= 0 && ltl_draft_add_part(reader->draft, part, error);
}

bool pbrt_shape(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    static const char *const kinds[] = {"trianglemesh", "plymesh",    "bilinearmesh", "loopsubdiv",
                                        "sphere",       "disk",       "cylinder",     "curve",
                                        "cone",         "paraboloid", "hyperboloid",  "heightfield",
                                        "nurbs",        NULL};
    static shape_reader *const read[] = {triangle_mesh, ply_mesh, bilinear_mesh, loop_subdivision,
                                         sphere,        disk,     cylinder};
    int kind = ltl_find_name("shape", name, kinds, error);
    if (kind < 0)
        return false;
    if (kind >= (int)G_N_ELEMENTS(read))
        return pbrt_lacks_kind(list, "shape", name, "it is left out", error);

    ltl_part part = {.placement = reader->state.placement, .place = list->place};
    pbrt_value alpha = pbrt_varying(reader, list, "alpha", false, 1);
    part.placement.opacity =
        alpha.texture < 0 && alpha.constant.x >= 1 ? LTL_NO_TEXTURE : pbrt_as_texture(list, alpha);
    pbrt_lacks(list, "shadowalpha", "a separate alpha for shadows", "shadows follow the shape");
    read[kind](reader, list, &part);
    return pbrt_finish(list, error) && add_part(reader, part, error);
}
