#include "integrator/bdpt/subpath.h"

ltl_node ltl_subpath_arrive(ltl_subpath *half, const ltl_walk *walk, ltl_hit hit)
{
    ltl_node node = {ltl_walk_stop(walk, half->ray, hit), ltl_mul(half->start, half->throughput),
                     .bounces = ++half->bounces};
    double cosine = ltl_node_cosine(&node, half->ray.direction), distance = hit.distance;
    node.joint_here[0] = node.joint_here[1] =
        half->joint_here * ltl_heuristic(half->rules, distance * distance / cosine);
    node.joint_earlier = half->joint_earlier / ltl_heuristic(half->rules, cosine);
    return node;
}

double ltl_node_rivals(const ltl_rules *rules, const ltl_walk *walk, const ltl_node *node,
                       ltl_vec3 direction, double density)
{
    bool is_behind = ltl_dot(node->stop.vertex.normal, direction) < 0;
    float going_back = ltl_walk_pass_on(walk, &node->stop, direction).pdf;
    return ltl_heuristic(rules, density * ltl_node_cosine(node, direction)) *
           (node->joint_here[is_behind] + node->joint_earlier * ltl_heuristic(rules, going_back));
}

bool ltl_subpath_go_on(ltl_subpath *half, ltl_walk *walk, const ltl_node *node)
{
    const ltl_rules *rules = half->rules;
    ltl_vec4 u = ltl_walk_draw(walk);
    ltl_scatter scatter = half->is_from_light ? ltl_walk_carry(walk, &node->stop, u)
                                              : ltl_walk_scatter(walk, &node->stop, u);
    half->throughput = ltl_mul(half->throughput, scatter.weight);
    half->eta2 *= half->is_from_light ? 1 : ltl_square(scatter.eta);
    if (!ltl_is_sound(scatter.incoming, half->throughput)) {
        half->throughput = ltl_splat(NAN);
        return false;
    }
    float survival =
        rules->roulette ? ltl_survival(half->throughput, half->eta2, half->bounces) : 1;
    if (ltl_is_black(half->throughput) || u.w >= survival)
        return false;
    half->throughput = ltl_scale(half->throughput, 1 / survival);
    half->ray = ltl_walk_leave(&node->stop, scatter.incoming);
    if (scatter.pdf == LTL_DELTA) {
        half->joint_here = 0;
        half->joint_earlier =
            node->joint_earlier * ltl_heuristic(rules, ltl_node_cosine(node, scatter.incoming));
    } else {
        half->joint_here = ltl_heuristic(rules, 1 / (double)scatter.pdf);
        half->joint_earlier =
            ltl_node_rivals(rules, walk, node, scatter.incoming, 1 / (double)scatter.pdf);
    }
    return true;
}
