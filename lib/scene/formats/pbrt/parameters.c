#include "scene/formats/pbrt/parameters.h"

#include <string.h>

#include "core/text.h"

enum { MOST_PARAMETERS = 256 };

static void clear_parameter(void *element)
{
    pbrt_parameter *parameter = element;
    g_free(parameter->name);
    g_free(parameter->text);
    g_free(parameter->second_text);
    ltl_array_free(parameter->numbers);
}

void pbrt_parameters_clear(pbrt_parameters *list)
{
    g_clear_pointer(&list->items, g_array_unref);
    g_clear_pointer(&list->asked, g_ptr_array_unref);
    g_clear_error(&list->problem);
}

bool pbrt_is(const pbrt_parameter *parameter, const char *type)
{
    return parameter && strcmp(parameter->type, type) == 0;
}

static bool read_declaration(pbrt_parameter *parameter, const char *text, GError **error)
{
    static const char *const types[] = {"point3", "vector3", "normal",   "rgb",       "point",
                                        "vector", "normal3", "color",    "float",     "integer",
                                        "bool",   "string",  "spectrum", "blackbody", "texture",
                                        "point2", "vector2", "xyz",      NULL};
    enum { ALIASES = 4 }; /* the second four types are other names for the first four */
    g_autofree char *type = g_strstrip(g_strdup(text));
    char *gap = strpbrk(type, " \t");
    if (!gap)
        return ltl_fail(error, "\"%.60s\" is not a type and a name, as in \"float radius\"", text);
    *gap = '\0';
    parameter->name = g_strchug(g_strdup(gap + 1));
    int found = ltl_find_name("parameter type", type, types, error);
    parameter->type = types[found < 2 * ALIASES ? MAX(found, 0) % ALIASES : found];
    return found >= 0;
}

static bool read_value(pbrt_parameter *parameter, pbrt_lexer *lexer, GError **error)
{
    static const char *const booleans[] = {"false", "true", NULL};
    const char *text = lexer->text->str;
    double number = 0;
    if (lexer->token != PBRT_WORD && lexer->token != PBRT_STRING)
        return ltl_fail(error, "a value or a closing ']' is missing");
    if (pbrt_is(parameter, "bool")) {
        number = ltl_find_name("truth value", text, booleans, error);
        if (number < 0)
            return false;
    } else if (lexer->token == PBRT_STRING) {
        bool is_second = parameter->text && strcmp(parameter->name, "materials") == 0;
        char **slot = is_second ? &parameter->second_text : &parameter->text;
        if (*slot || parameter->numbers->len ||
            !(pbrt_is(parameter, "string") || pbrt_is(parameter, "texture") ||
              pbrt_is(parameter, "spectrum")))
            return ltl_fail(error, "\"%.60s\" is not a value for it; is a ']' missing?", text);
        *slot = g_strdup(text);
        return pbrt_lexer_next(lexer, error);
    } else if (!ltl_parse_real(text, -1e38, 1e38, &number, error)) {
        return false;
    } else if (pbrt_is(parameter, "integer") &&
               (number != floor(number) || fabs(number) > G_MAXINT)) {
        return ltl_fail(error, "%.40s is not a 32-bit whole number", text);
    }
    return ltl_array_add(parameter->numbers, &number, 1, error) && pbrt_lexer_next(lexer, error);
}

static bool read_values(pbrt_parameter *parameter, pbrt_lexer *lexer, GError **error)
{
    if (lexer->token != PBRT_OPEN)
        return read_value(parameter, lexer, error);
    if (!pbrt_lexer_next(lexer, error))
        return false;
    while (lexer->token != PBRT_CLOSE)
        if (!read_value(parameter, lexer, error))
            return false;
    return pbrt_lexer_next(lexer, error);
}

static pbrt_parameter *lookup(const pbrt_parameters *list, const char *name)
{
    pbrt_parameter *overriding = list->overrides ? lookup(list->overrides, name) : NULL;
    if (overriding)
        return overriding;
    for (guint i = 0; i < list->items->len; i++) {
        pbrt_parameter *parameter = &g_array_index(list->items, pbrt_parameter, i);
        if (strcmp(parameter->name, name) == 0)
            return parameter;
    }
    return NULL;
}

static bool are_equal(const pbrt_parameter *a, const pbrt_parameter *b)
{
    unsigned count = a->numbers->len;
    return pbrt_is(a, b->type) && g_strcmp0(a->text, b->text) == 0 && count == b->numbers->len &&
           (count == 0 || memcmp(a->numbers->data, b->numbers->data, count * sizeof(double)) == 0);
}

/* Of two with one name, pbrt-v4 takes the first. pbrt-v3 takes a texture, or else the last. */
static bool settle_repeat(pbrt_parameters *list, GError **error)
{
    pbrt_parameter *last = &g_array_index(list->items, pbrt_parameter, list->items->len - 1);
    pbrt_parameter *first = lookup(list, last->name);
    if (first == last)
        return true;
    if (!list->is_v3 && !pbrt_is(first, last->type))
        return ltl_fail(error, "\"%s\" is given twice", last->name);
    bool takes_last = list->is_v3 && (pbrt_is(last, "texture") || !pbrt_is(first, "texture"));
    if (!are_equal(first, last))
        pbrt_warn(list, "\"%.200s\" is given twice, and the %s counts", last->name,
                  takes_last ? "last" : "first");
    if (takes_last) {
        pbrt_parameter dropped = *first;
        *first = *last;
        *last = dropped;
    }
    g_array_set_size(list->items, list->items->len - 1);
    return true;
}

bool pbrt_parameters_read(pbrt_parameters *list, pbrt_lexer *lexer, GError **error)
{
    list->items = g_array_new(FALSE, TRUE, sizeof(pbrt_parameter));
    list->asked = g_ptr_array_new();
    g_array_set_clear_func(list->items, clear_parameter);
    while (lexer->token == PBRT_STRING) {
        if (list->items->len == MOST_PARAMETERS)
            return ltl_fail(error, "there are more than %d parameters", MOST_PARAMETERS);
        g_array_set_size(list->items, list->items->len + 1);
        pbrt_parameter *parameter =
            &g_array_index(list->items, pbrt_parameter, list->items->len - 1);
        parameter->place = (ltl_place){list->place.file, lexer->line};
        parameter->numbers = ltl_array_new(sizeof(double));
        if (!read_declaration(parameter, lexer->text->str, error))
            return false;
        if (!pbrt_lexer_next(lexer, error) || !read_values(parameter, lexer, error))
            return ltl_fail_at(error, "\"%s %s\": ", parameter->type, parameter->name);
        if (!settle_repeat(list, error))
            return false;
    }
    return true;
}

void pbrt_warn(const pbrt_parameters *list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ltl_scene *scene = list->draft->scene;
    for (guint i = 0; i < scene->notices->len; i++)
        if (g_str_has_suffix(scene->notices->pdata[i], text))
            return;
    bool is_main = strcmp(list->place.file, list->draft->path) == 0;
    ltl_scene_notice(scene, "%s%sline %d: %s", is_main ? "" : list->place.file, is_main ? "" : ", ",
                     list->place.line, text);
}

void pbrt_complain(pbrt_parameters *list, const pbrt_parameter *parameter, const char *format, ...)
{
    if (list->problem)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ltl_set_error(&list->problem, "\"%s %s\": %s", parameter->type, parameter->name, cause);
    list->place = parameter->place;
}

pbrt_parameter *pbrt_find(pbrt_parameters *list, const char *name)
{
    if (!g_ptr_array_find_with_equal_func(list->asked, name, g_str_equal, NULL))
        g_ptr_array_add(list->asked, (char *)name);
    pbrt_parameter *parameter = lookup(list, name);
    if (parameter)
        parameter->used = true;
    return parameter;
}

static pbrt_parameter *find_typed(pbrt_parameters *list, const char *type, const char *name)
{
    pbrt_parameter *parameter = pbrt_find(list, name);
    if (!parameter || pbrt_is(parameter, type))
        return parameter;
    if (list->is_v3)
        pbrt_warn(list, "\"%s %.200s\" is ignored, since its type should be \"%s\"",
                  parameter->type, name, type);
    else
        pbrt_complain(list, parameter, "the type should be \"%s\"", type);
    return NULL;
}

const ltl_array *pbrt_array(pbrt_parameters *list, const char *type, const char *name, guint group)
{
    const pbrt_parameter *parameter = find_typed(list, type, name);
    if (parameter && parameter->numbers->len % group != 0) {
        pbrt_complain(list, parameter, "it has %u numbers, which is not a multiple of %u",
                      parameter->numbers->len, group);
        return NULL;
    }
    return parameter ? parameter->numbers : NULL;
}

bool pbrt_numbers(pbrt_parameters *list, const char *type, const char *name, guint count,
                  double *numbers)
{
    const pbrt_parameter *parameter = find_typed(list, type, name);
    if (!parameter)
        return false;
    if (parameter->numbers->len != count) {
        pbrt_complain(list, parameter, "it has %u numbers, and needs %u", parameter->numbers->len,
                      count);
        return false;
    }
    memcpy(numbers, parameter->numbers->data, count * sizeof *numbers);
    return true;
}

static bool in_range(pbrt_parameters *list, const char *name, double value, double low, double high)
{
    if (value >= low && value <= high)
        return true;
    pbrt_complain(list, lookup(list, name), "%s is outside the range %s to %s",
                  ltl_number(value, 10).text, ltl_number(low, 10).text, ltl_number(high, 10).text);
    return false;
}

static double one_number(pbrt_parameters *list, const char *type, const char *name, double initial,
                         double low, double high)
{
    double value = 0;
    bool given = pbrt_numbers(list, type, name, 1, &value);
    return given && in_range(list, name, value, low, high) ? value : initial;
}

double pbrt_float(pbrt_parameters *list, const char *name, double initial, double low, double high)
{
    return one_number(list, "float", name, initial, low, high);
}

int pbrt_int(pbrt_parameters *list, const char *name, int initial, int low, int high)
{
    return (int)one_number(list, "integer", name, initial, low, high);
}

bool pbrt_bool(pbrt_parameters *list, const char *name, bool initial)
{
    return one_number(list, "bool", name, initial, 0, 1) != 0;
}

const char *pbrt_string(pbrt_parameters *list, const char *name, const char *initial)
{
    const pbrt_parameter *parameter = find_typed(list, "string", name);
    if (parameter && !parameter->text)
        pbrt_complain(list, parameter, "it needs a value in double quotes");
    return parameter && parameter->text ? parameter->text : initial;
}

int pbrt_choice(pbrt_parameters *list, const char *name, const char *const *names)
{
    g_autoptr(GError) problem = NULL;
    int found = ltl_find_name(name, pbrt_string(list, name, names[0]), names, &problem);
    if (found < 0)
        pbrt_complain(list, lookup(list, name), "%s", problem->message);
    return MAX(found, 0);
}

ltl_point pbrt_point(pbrt_parameters *list, const char *name, ltl_point initial)
{
    double n[3];
    return pbrt_numbers(list, "point3", name, 3, n) ? (ltl_point){n[0], n[1], n[2]} : initial;
}

ltl_rgb pbrt_rgb(pbrt_parameters *list, const char *name, ltl_rgb initial)
{
    double rgb[3];
    if (!pbrt_numbers(list, "rgb", name, 3, rgb))
        return initial;
    for (int c = 0; c < 3; c++)
        if (!in_range(list, name, rgb[c], list->is_v3 ? -1e18 : 0, 1e18))
            return initial;
    return (ltl_rgb){(float)rgb[0], (float)rgb[1], (float)rgb[2]};
}

void pbrt_ignore(pbrt_parameters *list, ...)
{
    va_list names;
    va_start(names, list);
    for (const char *name; (name = va_arg(names, const char *));)
        pbrt_find(list, name);
    va_end(names);
}

void pbrt_ignore_all(pbrt_parameters *list)
{
    for (guint i = 0; i < list->items->len; i++)
        g_array_index(list->items, pbrt_parameter, i).used = true;
}

void pbrt_lacks(pbrt_parameters *list, const char *name, const char *what, const char *instead)
{
    const pbrt_parameter *parameter = pbrt_find(list, name);
    g_autoptr(GError) refusal = NULL;
    if (!parameter || ltl_draft_lacks(list->draft, parameter->place, what, instead, &refusal))
        return;
    list->is_excused |= !list->problem;
    pbrt_complain(list, parameter, "%s", refusal->message);
}

bool pbrt_lacks_kind(pbrt_parameters *list, const char *family, const char *kind,
                     const char *instead, GError **error)
{
    g_autofree char *what = g_strdup_printf("the %s \"%.200s\"", family, kind);
    pbrt_ignore_all(list);
    list->is_excused = true;
    return ltl_draft_lacks(list->draft, list->place, what, instead, error);
}

static void describe_unknown(pbrt_parameters *list, const pbrt_parameter *parameter, GError **error)
{
    g_ptr_array_add(list->asked, NULL);
    ltl_set_unknown(error, "parameter", parameter->name, (const char *const *)list->asked->pdata);
    g_ptr_array_remove_index(list->asked, list->asked->len - 1);
}

void pbrt_warn_of_others(pbrt_parameters *list)
{
    for (guint i = 0; i < list->items->len; i++) {
        pbrt_parameter *parameter = &g_array_index(list->items, pbrt_parameter, i);
        if (parameter->used)
            continue;
        g_autoptr(GError) unknown = NULL;
        describe_unknown(list, parameter, &unknown);
        pbrt_warn(&(pbrt_parameters){list->draft, .place = parameter->place}, "%s ignores the %s",
                  list->keyword, unknown->message);
        parameter->used = true;
    }
}

bool pbrt_finish(pbrt_parameters *list, GError **error)
{
    if (list->problem) {
        g_propagate_error(error, g_steal_pointer(&list->problem));
        return false;
    }
    if (list->is_v3)
        pbrt_warn_of_others(list);
    for (guint i = 0; i < list->items->len; i++) {
        const pbrt_parameter *parameter = &g_array_index(list->items, pbrt_parameter, i);
        if (!parameter->used) {
            list->place = parameter->place;
            describe_unknown(list, parameter, error);
            return false;
        }
    }
    return true;
}
