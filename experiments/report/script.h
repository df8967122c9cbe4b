/* The data and variables that come before a plot's script from assets/. */
#ifndef REPORT_SCRIPT_H
#define REPORT_SCRIPT_H

#include <glib.h>

enum { MOST_CURVES = 24 };

/* Opens the data block $curves. `columns` names its columns, for whoever reads the script. */
GString *script_begin(const char *columns);
void script_add_row(GString *script, const double *row, size_t count);

/* Sets labels[number], from 1, and shortens a long one. The first declares `count` of them. */
void script_assign_label(GString *script, int number, int count, const char *label);

/* Sets `note`, to say what a plot of `count` curves leaves out. */
void script_assign_note(GString *script, int points_left_out, int count);

/* Of the positive numbers that it has been shown. It starts as {INFINITY, 0}. */
typedef struct {
    double low, high;
} extent;

void extent_include(extent *range, double value);

/* Sets AXIS_low and AXIS_high, wider by a factor. */
void script_assign_range(GString *script, const char *axis, extent range, double margin);

/* Appends the style, this asset, and the drawing in each format. Takes the script. */
char *script_end(GString *script, const char *asset);

#endif
