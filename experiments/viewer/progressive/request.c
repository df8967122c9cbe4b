#include "viewer/progressive/request.h"

const char *const comparison_rule_names[] = {"time", "samples", NULL};
const char *const view_names[] = {"image", "variance", "error", NULL};

bool requests_share_pictures(const render_request *a, const render_request *b)
{
    return a->pose == b->pose && a->methods[0] == b->methods[0] && a->methods[1] == b->methods[1] &&
           a->rule == b->rule && a->shows_aov == b->shows_aov && a->aov == b->aov;
}
