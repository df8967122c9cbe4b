/* Half of a bidirectional path, from the eye or from a light, with what MIS must know of it.
 *
 * A strategy's weight is 1 / (1 + rivals), where `rivals` sums, over every other way to make the
 * same path, its density over this one's, raised to the heuristic's power. Each other way moves the
 * joint back along one half, so that the far half samples more of the vertices. A half keeps that
 * sum as it grows, which makes a weight cost O(1) (van Antwerpen 2011).
 *
 * A delta counts as density 1 in both directions, and no joint can end on it.
 */
#ifndef LTL_INTEGRATOR_BDPT_SUBPATH_H
#define LTL_INTEGRATOR_BDPT_SUBPATH_H

#include "integrator/rules.h"
#include "render/adjoint.h"

/* A half on its way to its next vertex. */
typedef struct {
    const ltl_rules *rules;
    bool is_from_light;
    ltl_ray ray;
    ltl_rgb start;      /* the flux that left the light, or 1 */
    ltl_rgb throughput; /* since then */
    float eta2;
    int bounces;

    /* The rivals whose joint is this ray, and those whose joint is further back. Both still lack
     * the factors that depend on what the ray hits. */
    double joint_here, joint_earlier;
} ltl_subpath;

/* One of its vertices. */
typedef struct {
    ltl_stop stop; /* it faces the vertex before */
    ltl_rgb carried;
    int bounces; /* this one's included */

    /* As above, for each unit of the density with which the far half would find this vertex. Light
     * sampling depends on the side that is seen, so a light path's first has a value for each. */
    double joint_here[2], joint_earlier;
} ltl_node;

/* A ratio of densities, as the heuristic counts it. */
static inline double ltl_heuristic(const ltl_rules *rules, double ratio)
{
    return rules->mis == LTL_MIS_POWER ? ratio * ratio : ratio;
}

/* With the true normal, and never quite 0. */
static inline double ltl_node_cosine(const ltl_node *node, ltl_vec3 direction)
{
    return fmax(fabsf(ltl_dot(node->stop.vertex.geometric, direction)), 1e-12);
}

/* The vertex where the half's ray hit something. */
ltl_node ltl_subpath_arrive(ltl_subpath *half, const ltl_walk *walk, ltl_hit hit);

/* Scatters, and plays roulette. False if the half ends; its throughput is then NaN if a module
 * failed. */
bool ltl_subpath_go_on(ltl_subpath *half, ltl_walk *walk, const ltl_node *node);

/* The rivals along a node's own half, if the far half lies in this direction and would find the
 * node with this density per unit of area across that direction. */
double ltl_node_rivals(const ltl_rules *rules, const ltl_walk *walk, const ltl_node *node,
                       ltl_vec3 direction, double density);

#endif
