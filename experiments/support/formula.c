/* Recursive descent that works the value out as it reads. After an error, every step returns at
 * once with a value that no one uses. */
#include "support/formula.h"

#include <gsl/gsl_integration.h>
#include <math.h>
#include <string.h>

#include "core/text.h"

enum { LONGEST_FORMULA = 1000 /* which bounds the recursion too */, MOST_INTERVALS = 200 };

typedef struct {
    const char *at;
    const json_t *variables;
    const char *bound; /* the variable of the integral that is being read, or NULL */
    double bound_value;
    GError *problem;
} parser;

static const struct {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
} functions[] = {{"sqrt", sqrt, NULL}, {"exp", exp, NULL},   {"log", log, NULL},
                 {"ln", log, NULL},    {"sin", sin, NULL},   {"cos", cos, NULL},
                 {"tan", tan, NULL},   {"acos", acos, NULL}, {"atan", atan, NULL},
                 {"abs", fabs, NULL},  {"min", NULL, fmin},  {"max", NULL, fmax}};

static double comparison(parser *self);

static bool take(parser *self, const char *wanted)
{
    self->at += strspn(self->at, " \t\r\n");
    bool found = !self->problem && g_str_has_prefix(self->at, wanted);
    self->at += found ? strlen(wanted) : 0;
    return found;
}

/* The signs of print serve too, since formulas are pasted from handouts and papers. */
static bool take_minus(parser *self)
{
    return take(self, "-") || take(self, "−");
}

static void complain(parser *self, const char *wanted)
{
    g_autofree char *rest = g_utf8_make_valid(self->at, (gssize)MIN(strlen(self->at), 20));
    if (!self->problem)
        ltl_set_error(&self->problem, "expected %s %s%s%s", wanted,
                      rest[0] ? "before '" : "at the end", rest, rest[0] ? "'" : "");
}

static void demand(parser *self, const char *wanted)
{
    if (!take(self, wanted))
        complain(self, (char[]){'\'', wanted[0], '\'', '\0'});
}

static char *read_name(parser *self)
{
    bool is_braced = take(self, "{");
    const char *start = self->at;
    while (g_ascii_isalnum(*self->at) || *self->at == '.' || *self->at == '_' ||
           (is_braced && *self->at == '-'))
        self->at++;
    char *name = g_strndup(start, (gsize)(self->at - start));
    if (!name[0])
        complain(self, "a number or a name");
    if (is_braced)
        demand(self, "}");
    return name;
}

typedef struct {
    parser *reader;
    const char *text;
} integrand;

/* The text is read again at each point. */
static double integrand_at(double place, void *data)
{
    integrand *self = data;
    if (self->reader->problem)
        return 0;
    self->reader->at = self->text;
    self->reader->bound_value = place;
    return comparison(self->reader);
}

/* The rule is adaptive, since integrands have kinks where a lobe meets the horizon. */
static double integral(parser *self)
{
    if (self->bound) {
        ltl_set_error(&self->problem, "one integral cannot hold another");
        return 0;
    }
    g_autofree char *name = read_name(self);
    self->bound = "";
    double ends[2], total = NAN, doubt = 0;
    for (int i = 0; i < 2; i++) {
        demand(self, ",");
        ends[i] = comparison(self);
    }
    demand(self, ",");
    self->bound = name;
    gsl_function function = {integrand_at, &(integrand){self, self->at}};
    gsl_integration_workspace *space = gsl_integration_workspace_alloc(MOST_INTERVALS);
    if (gsl_integration_qags(&function, ends[0], ends[1], 1e-12, 1e-9, MOST_INTERVALS, space,
                             &total, &doubt) != 0)
        total = NAN;
    gsl_integration_workspace_free(space);
    self->bound = NULL;
    return total;
}

static double call(parser *self, const char *name)
{
    const char *names[G_N_ELEMENTS(functions) + 2] = {"integral"};
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        names[i + 1] = functions[i].name;
    int found = ltl_find_name("function", name, names, &self->problem);
    if (found <= 0)
        return found == 0 ? integral(self) : 0;
    double first = comparison(self);
    if (functions[found - 1].of_one)
        return functions[found - 1].of_one(first);
    demand(self, ",");
    double second = comparison(self);
    return isnan(first) || isnan(second) ? (double)NAN : functions[found - 1].of_two(first, second);
}

static double number(parser *self)
{
    if (g_ascii_strncasecmp(self->at, "0x", 2) == 0) { /* more likely a product than base 16 */
        self->at++;
        return 0;
    }
    double value = g_ascii_strtod(self->at, (char **)&self->at);
    return take(self, "%") ? value / 100 : value;
}

static double atom(parser *self)
{
    double value = 0;
    if (take(self, "(")) {
        value = comparison(self);
        demand(self, ")");
        return value;
    }
    if (g_ascii_isdigit(self->at[self->at[0] == '.']))
        return number(self);
    if (take(self, "π"))
        return G_PI;
    g_autofree char *name = read_name(self);
    if (take(self, "(")) {
        value = call(self, name);
        demand(self, ")");
    } else if (g_strcmp0(name, self->bound) == 0) {
        value = self->bound_value;
    } else if (strcmp(name, "pi") == 0) {
        value = G_PI;
    } else if (!self->problem) {
        formula_variable(self->variables, name, &value, &self->problem);
    }
    return value;
}

/* -a^b is -(a^b), and a^b^c is a^(b^c). */
static double power(parser *self)
{
    if (take_minus(self))
        return -power(self);
    take(self, "+");
    double base = atom(self);
    return take(self, "^") ? pow(base, power(self)) : base;
}

static double product(parser *self)
{
    double value = power(self);
    for (bool times; (times = take(self, "*") || take(self, "×")) || take(self, "/");)
        value = times ? value * power(self) : value / power(self);
    return value;
}

static double sum(parser *self)
{
    double value = product(self);
    for (bool plus; (plus = take(self, "+")) || take_minus(self);)
        value += plus ? product(self) : -product(self);
    return value;
}

static double comparison(parser *self)
{
    double left = sum(self);
    bool is_less = take(self, "<");
    if (!is_less && !take(self, ">"))
        return left;
    double right = sum(self);
    if (isnan(left) || isnan(right))
        return NAN;
    return is_less ? left < right : left > right;
}

bool formula_evaluate(const char *text, const json_t *variables, double *value, GError **error)
{
    if (strlen(text) > LONGEST_FORMULA)
        return ltl_fail(error, "a formula may have at most %d characters", LONGEST_FORMULA);
    parser self = {.at = text, .variables = variables};
    *value = comparison(&self);
    if (!self.problem && *self.at == ',')
        ltl_set_error(&self.problem, "it has a comma; write numbers with a decimal point");
    if (*self.at)
        complain(&self, "one of + - * / ^");
    if (self.problem)
        g_propagate_prefixed_error(error, self.problem, "formula '%s': ", text);
    return !self.problem;
}

bool formula_finite(const char *text, const json_t *variables, double *value, GError **error)
{
    return formula_evaluate(text, variables, value, error) &&
           (isfinite(*value) || ltl_fail(error, "the formula '%s' has no finite value", text));
}

bool formula_variable(const json_t *variables, const char *name, double *value, GError **error)
{
    const json_t *found = json_object_get(variables, name);
    *value = json_number_value(found);
    if (json_is_string(found))
        return ltl_parse_real(json_string_value(found), -HUGE_VAL, HUGE_VAL, value, NULL) ||
               ltl_fail(error, "%s is '%s' here, not a number", name, json_string_value(found));
    if (found)
        return true;
    if (!variables)
        return ltl_fail(error, "'%s' is not a number", name);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const char *key = NULL;
    json_object_foreach ((json_t *)variables, key, found)
        g_ptr_array_add(names, (char *)key);
    g_ptr_array_add(names, NULL);
    return ltl_fail_unknown(error, "parameter", name, (const char *const *)names->pdata);
}
