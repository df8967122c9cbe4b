/* A plot of curves. The C here writes its data and ranges; how it looks is in assets/curves.gp. */
#ifndef LTL_REPORT_PLOTS_CHART_H
#define LTL_REPORT_PLOTS_CHART_H

#include "core/error.h"
#include "measure/jackknife.h"

enum { MOST_CURVES = 24 };

typedef struct {
    bool is_log;
    double low, high; /* of what it can show */
    const char *title;
} chart_axis;

typedef enum { INTERVAL_BARS, INTERVAL_BANDS, NO_INTERVALS } interval_style;

/* A curve has measurements, a line of theory, and the measurements of a second quantity. */
typedef enum { MEASURED_POINTS, THEORY_POINTS, DASHED_POINTS, POINT_KINDS } point_kind;

typedef struct {
    chart_axis x, y;
    interval_style intervals;
    bool is_polar, by_samples;
    double guide;             /* 0, or the c of a line c / x */
    const char *dashed_title; /* optional */
    GPtrArray *remarks;       /* strings: further lines of the key */

    GString *points[POINT_KINDS]; /* of the curve in hand */
    GString *curves, *dashed;     /* of those that are ended */
    GPtrArray *labels;
    unsigned with_theory; /* a bit for each curve */
    int count;            /* of curves, those past the limit too */
    int left_out;         /* measurements that the axes cannot show */
    int measurements;
} chart;

/* `axes` is as a figure's key of that name. */
chart chart_new(const char *axes);
void chart_clear(chart *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(chart, chart_clear)

bool chart_can_show(const chart_axis *axis, double value);

/* Counts one more curve, and says whether it is drawn. If so, its points and its end follow. */
bool chart_has_room(chart *self);
void chart_add_point(chart *self, point_kind kind, double x, ltl_interval y);
void chart_end_curve(chart *self, const char *label);

char *chart_script(chart *self, const char *name);

#endif
