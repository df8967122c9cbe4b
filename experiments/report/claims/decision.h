/* How a claim is decided.
 *
 * A claim must be shown to be true: it holds if a confidence interval lies inside what it allows.
 * For a value that is a tolerance on each side, which makes it a test of equivalence (Schuirmann
 * 1987, A comparison of the two one-sided tests procedure and the power approach for assessing the
 * equivalence of average bioavailability). It is refuted if a much wider interval misses what it
 * states, by however little. Anything else is undecided, and calls for more data.
 */
#ifndef LTL_REPORT_CLAIMS_DECISION_H
#define LTL_REPORT_CLAIMS_DECISION_H

#include <jansson.h>

#include "measure/estimate.h"

/* Runs that are added double from FEWEST_TESTED_RUNS to this, so a claim gets six looks. */
enum { CLAIM_MOST_RUNS = 1024 };

/* The interval that must show a claim misses this often, so 0.25% on each side. All looks together
 * then keep to the usual 5% of a one-sided test (Bonferroni), with room for skewed values. */
#define HOLDING_MISS 0.005

/* The chance of refuting a true claim at one look, if Student's law were exact. It is far below the
 * 1 in 200 that is promised for all looks together, since the tails of skewed values are longer. */
#define REFUTING_MISS 1e-5

typedef enum { HOLDS, UNDECIDED, REFUTED } verdict;

/* Either a value, or bounds. */
typedef struct {
    double is;           /* NaN if it has bounds */
    double within;       /* by which the theory itself may be off */
    double precision;    /* by which the interval may reach further than that */
    double above, below; /* infinite where there is none */
} expectation;

static inline double tolerance_of(expectation expected)
{
    return expected.within + expected.precision;
}

typedef struct {
    verdict outcome;
    ltl_interval interval;  /* the one that decided */
    double reference_share; /* of its variance, which more runs do not lower */
} decision;

/* `comparisons` is how many the claim makes, which share its chance of a false refutation. All of
 * them must hold, so they need not share that of holding falsely. */
decision decide_claim(const ltl_estimate *measured, expectation expected, int comparisons);

/* That a picture's difference from the reference is as expected. Each channel of the whole picture
 * must show that, and any of a method's tiles can refute it. The interval is that of the tile that
 * does, or else of the channel that reaches furthest. */
decision decide_by_tiles(const json_t *tiles, expectation expected, int comparisons);

#endif
