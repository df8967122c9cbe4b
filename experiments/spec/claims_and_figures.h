/* Exhibits: the claims and figures that an experiment file states.
 *
 * They are kept as checked JSON with the file's own keys: {"claims": [...], "figures": [...]}.
 * Methods and scenes are lists of positions there, so that they outlast a change of label.
 * Quantities and crops are lists too, and formulas are text.
 */
#ifndef SPEC_CLAIMS_AND_FIGURES_H
#define SPEC_CLAIMS_AND_FIGURES_H

#include <jansson.h>

#include "spec/experiment.h"
#include "support/yaml_tree.h"

/* What can be claimed or drawn of one method on one scene. Each relative one follows its plain one,
 * as the metrics do. */
typedef enum {
    QUANTITY_MSE,
    QUANTITY_RELMSE,
    QUANTITY_VARIANCE,
    QUANTITY_RELVARIANCE,
    QUANTITY_BIAS2,
    QUANTITY_RELBIAS2,
    QUANTITY_FLICKER,
    QUANTITY_RELFLICKER,
    QUANTITY_ERROR, /* by the experiment's metric */
    QUANTITY_GAIN,  /* the baseline's error over this one */
    QUANTITY_SAMPLE_VARIANCE,
    QUANTITY_MEAN,
    QUANTITY_BRIGHTNESS, /* the mean over the reference's */
    QUANTITY_WRONGLY_LIT,
    QUANTITY_WRONGLY_SHADOWED,
    QUANTITY_SPP,
    QUANTITY_SECONDS,
    QUANTITY_RAYS
} quantity;

extern const char *const quantity_names[];

#define FIGURE_NAME_PATTERN "[a-z][a-z0-9-]{0,59}"

enum { MOST_CROPS = 4 };

/* What a file's names can mean. Both are lists of objects as the manifest has them: a scene with
 * its `label` and `scene`, and a method with its `label` and `parameters`. */
typedef struct {
    const char *path;
    const json_t *scenes, *methods;
} exhibit_scope;

/* From the root of an experiment file. */
json_t *exhibits_read(exhibit_scope scope, const node *root, GError **error);

/* A copy with labels in place of positions, as a file would have it. */
json_t *exhibits_with_labels(const json_t *exhibits, const experiment *source);

/* The parameters that a scene's text gives, and over them all of the method's. */
json_t *exhibit_parameters(const json_t *scene, const json_t *method);

/* X,Y,W,H in pixels or, with % after each, in hundredths of a picture of this size. */
bool exhibit_crop(const char *text, int width, int height, ltl_region *crop, GError **error);

#endif
