/* How a claim is decided.
 *
 * Data can refute an exact value, but never prove it, and noise refutes nothing. So a value holds
 * if a very wide interval reaches it, and that interval is still narrow enough to have caught a
 * real mistake. A bound can be proved, and so must be: it holds if a 99% interval lies on its side.
 */
#ifndef LTL_REPORT_CLAIMS_DECISION_H
#define LTL_REPORT_CLAIMS_DECISION_H

#include <jansson.h>

#include "measure/estimate.h"

/* The chance of refuting a true claim, if Student's law were exact. It is a hundred times smaller
 * than the one in a thousand that is promised, since the tails of skewed values are longer. */
#define CLAIM_MISS 1e-5

/* The interval that must show a bound misses this often. */
#define BOUND_MISS 0.01

typedef enum { HOLDS, UNDECIDED, REFUTED } verdict;

/* Either a value, or bounds. */
typedef struct {
    double is;           /* NaN if it has bounds */
    double within;       /* by which the theory itself may be off */
    double precision;    /* the most by which the interval may reach past the measured value */
    double above, below; /* infinite where there is none */
} expectation;

typedef struct {
    verdict outcome;
    ltl_interval interval; /* the one that decided */
} decision;

/* `comparisons` is how many the claim makes, which share its chance of a false alarm. */
decision decide_claim(const ltl_estimate *measured, expectation expected, int comparisons);

/* That a picture differs from the reference's by no more than `expected.within`, as a whole and in
 * each of a method's tiles. The interval is that of the tile that refutes it, if one does, or
 * else of the whole picture's least certain channel. */
decision decide_by_tiles(const json_t *tiles, expectation expected, int comparisons);

#endif
