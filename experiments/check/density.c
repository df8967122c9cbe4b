/* A fixed grid would miss a sharp lobe and fail a correct module. So pilot samples refine a
 * quadtree over the two angles, and the density is integrated over each leaf, twice, at jittered
 * points. The two sums show the quadrature's own variance, which the tests allow for.
 */
#include "check/density.h"

#include <stdlib.h>

enum {
    SAMPLES = 60000,
    PILOTS = 20000,
    SHALLOWEST = 6, /* so each leaf lies within one point of a plot */
    DEEPEST = 15,
    MOST_PILOTS_IN_A_LEAF = 6,
    STRATA = 2, /* along each side of a leaf */
    BINS = 100,
};

/* Places in Morton's order, in which each node of the tree is one range. */
typedef struct {
    uint32_t *first, *end;
} places;

typedef struct {
    double observed, expected, doubt; /* counts of samples; the last is a variance */
} mass;

typedef struct {
    density claim;
    const check_subject *subject;
    GArray *leaves;                       /* of mass */
    mass total, margins[2][CHECK_POINTS]; /* by the angle from z, and round it */
    double observed_cosines, expected_cosines;
} survey;

static int by_value(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static uint32_t place_of(ltl_vec3 w)
{
    ltl_point d = ltl_point_of(w);
    double shares[] = {atan2(hypot(d.x, d.y), d.z) / G_PI,
                       fmod(atan2(d.y, d.x) / (2 * G_PI) + 1, 1)};
    uint32_t place = 0;
    for (int axis = 0; axis < 2; axis++) {
        uint32_t step = (uint32_t)fmin(ldexp(shares[axis], DEEPEST), (1 << DEEPEST) - 1);
        for (int bit = 0; bit < DEEPEST; bit++)
            place |= (step >> bit & 1) << (2 * bit + axis);
    }
    return place;
}

static places draw(const survey *self, int count, int set, double *cosines)
{
    places drawn = {.first = g_new(uint32_t, (gsize)count)};
    drawn.end = drawn.first;
    *cosines = 0;
    for (int i = 0; i < count; i++) {
        ltl_vec3 w;
        if (!self->claim.sample(self->claim.self, check_numbers(self->subject, i, set), &w) ||
            !isnormal(ltl_length(w)))
            continue;
        *drawn.end++ = place_of(w);
        *cosines += (double)w.z;
    }
    qsort(drawn.first, (size_t)(drawn.end - drawn.first), sizeof(uint32_t), by_value);
    return drawn;
}

static void add(mass *sum, mass more)
{
    *sum = (mass){sum->observed + more.observed, sum->expected + more.expected,
                  sum->doubt + more.doubt};
}

typedef struct {
    uint32_t place;
    int depth, row, column;
} node;

static void add_leaf(survey *self, node leaf, double observed)
{
    double side = ldexp(1, -leaf.depth), sums[2] = {0, 0};
    for (int i = 0; i < STRATA * STRATA; i++) {
        ltl_vec4 u = check_numbers(self->subject, (int)self->leaves->len, 2 + i);
        const double jitter[2][2] = {{u.x, u.y}, {u.z, u.w}};
        for (int k = 0, stratum = i / STRATA; k < 2; k++) {
            double theta = G_PI * side * (leaf.row + (stratum + jitter[k][0]) / STRATA);
            double phi = 2 * G_PI * side * (leaf.column + (i % STRATA + jitter[k][1]) / STRATA);
            ltl_vec3 w = ltl_point_rounded(
                (ltl_point){sin(theta) * cos(phi), sin(theta) * sin(phi), cos(theta)});
            double count = SAMPLES * (double)self->claim.pdf(self->claim.self, w) * sin(theta) * 2 *
                           pow(G_PI * side / STRATA, 2);
            sums[k] += count;
            self->expected_cosines += count * cos(theta) / 2;
        }
    }
    mass own = {observed, (sums[0] + sums[1]) / 2, pow(sums[0] - sums[1], 2) / 4};
    g_array_append_val(self->leaves, own);
    add(&self->total, own);
    add(&self->margins[0][leaf.row >> (leaf.depth - SHALLOWEST)], own);
    add(&self->margins[1][leaf.column >> (leaf.depth - SHALLOWEST)], own);
}

/* Moves `rest` past those below `limit`, and returns them. */
static places take_below(places *rest, uint32_t limit)
{
    places taken = {rest->first, rest->first};
    while (taken.end < rest->end && *taken.end < limit)
        taken.end++;
    rest->first = taken.end;
    return taken;
}

static void descend(survey *self, node at, places pilots, places samples)
{
    if (at.depth == DEEPEST ||
        (at.depth >= SHALLOWEST && pilots.end - pilots.first <= MOST_PILOTS_IN_A_LEAF)) {
        add_leaf(self, at, (double)(samples.end - samples.first));
        return;
    }
    uint32_t length = 1u << 2 * (DEEPEST - at.depth - 1);
    for (int i = 0; i < 4; i++) {
        node child = {at.place + (uint32_t)i * length, at.depth + 1, 2 * at.row + i % 2,
                      2 * at.column + i / 2};
        descend(self, child, take_below(&pilots, child.place + length),
                take_below(&samples, child.place + length));
    }
}

/* Pearson's test, on runs of leaves that expect about as much, with the density scaled to fit.
 * `astray` is the share of samples that would have to move. */
static double shape_p_value(const survey *self, double *astray)
{
    double observed[BINS] = {0}, expected[BINS] = {0}, doubt[BINS] = {0}, so_far = 0;
    double scale = self->total.observed / self->total.expected;
    for (guint i = 0; i < self->leaves->len; i++) {
        mass leaf = g_array_index(self->leaves, mass, i);
        int bin = (int)CLAMP(BINS * so_far / self->total.expected, 0, BINS - 1);
        observed[bin] += leaf.observed;
        expected[bin] += leaf.expected * scale;
        doubt[bin] += leaf.doubt * scale * scale;
        so_far += leaf.expected;
    }
    for (int i = 0; i < BINS; i++)
        *astray += fabs(observed[i] - expected[i]) / (2 * self->total.observed);
    return ltl_chi_square_test(observed, expected, doubt, BINS);
}

/* Over whichever angle shows the fault more. */
static void plot(const survey *self, check_plot *drawing)
{
    double misfit[2] = {0, 0};
    for (int axis = 0; axis < 2; axis++)
        for (int i = 0; i < CHECK_POINTS; i++)
            misfit[axis] += fabs(self->margins[axis][i].observed - self->margins[axis][i].expected);
    int axis = misfit[1] > 1.5 * misfit[0], count = CHECK_POINTS;
    g_autofree char *label =
        g_strdup_printf("degrees %s %s", axis ? "round" : "from", self->claim.axis);
    check_plot_start(drawing, label, "samples");
    const mass *margin = self->margins[axis];
    while (count > 2 && margin[count - 1].observed == 0 && margin[count - 1].expected == 0)
        count--;
    for (int i = 0; i < count; i++)
        check_plot_add(drawing, (axis ? 360 : 180) * (i + 0.5) / CHECK_POINTS, margin[i].observed,
                       margin[i].expected);
}

/* A thousandth is allowed for rounding, and a few samples for parts too small to be drawn. */
static bool judge(const survey *self, check_outcome *outcome)
{
    mass total = self->total;
    if (!(total.expected >= 0 && isfinite(total.expected)))
        return check_fail(outcome, "the density is NaN, infinite or negative in some directions");
    double variance = total.observed * (1 - total.observed / SAMPLES) + total.doubt + 4, astray = 0;
    bool has_size = fabs(total.expected - total.observed) <=
                    CHECK_SIGMAS * sqrt(variance) + 1e-3 * total.observed;
    bool has_shape =
        MIN(total.observed, total.expected) < 100 || shape_p_value(self, &astray) > CHECK_LEAST_P;
    g_autoptr(GString) text = g_string_new(NULL);
    if (!has_size)
        g_string_printf(text,
                        "the density is %s: it integrates to %.3f, and should to %.3f, the share "
                        "of samples that are kept%s",
                        check_excess(total.expected / total.observed).text,
                        total.expected / SAMPLES, total.observed / SAMPLES,
                        has_shape ? "" : "; and ");
    double cosines[] = {self->observed_cosines / total.observed,
                        self->expected_cosines / total.expected};
    if (!has_shape)
        g_string_append_printf(
            text, "the samples do not follow the density: %.0f%% of them are misplaced",
            100 * astray);
    if (!has_shape && self->claim.quotes_cosines && fabs(cosines[0] - cosines[1]) > 0.005)
        g_string_append_printf(text,
                               ", and their mean cosine is %.3f, where the density gives %.3f",
                               cosines[0], cosines[1]);
    return text->len && check_fail(outcome, "%s", text->str);
}

void check_density(density claim, const check_subject *subject, check_outcome *outcome)
{
    g_autoptr(GArray) leaves = g_array_new(FALSE, FALSE, sizeof(mass));
    survey self = {claim, subject, .leaves = leaves};
    places pilots = draw(&self, PILOTS, 0, &self.observed_cosines);
    places samples = draw(&self, SAMPLES, 1, &self.observed_cosines);
    descend(&self, (node){0}, pilots, samples);
    g_free(pilots.first);
    g_free(samples.first);
    if (judge(&self, outcome))
        plot(&self, &outcome->plot);
}
