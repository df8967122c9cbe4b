/* Text that gnuplot can draw. Its cairo terminals cover the page with black shapes for a character
 * that no font has, and its SVG terminal does not escape ]]>. */
#ifndef LTL_REPORT_PLOTS_GLYPHS_H
#define LTL_REPORT_PLOTS_GLYPHS_H

#include <glib.h>

/* Such a character becomes its number, as in [U+6F22], and one that XML forbids becomes U+FFFD. */
char *glyphs_drawable(const char *text);

/* Puts the characters back into an SVG file, whose viewer has fonts of its own. */
char *glyphs_restored(const char *svg);

#endif
