/* A cell on disk: one run of one method on one picture, with an image at each of its budgets. A
 * part of a reference has the same form. docs/results.md gives the layout. */
#ifndef STORE_CELL_FILE_H
#define STORE_CELL_FILE_H

#include <jansson.h>
#include <stdio.h>

#include "render/frame.h"

#define CELL_ENDING ".cell"
#define UNFINISHED_ENDING ".unfinished"

enum { MOST_BUDGETS = 32 };

typedef struct {
    int spp;
    double seconds, rays;
} cell_budget;

/* All of a cell but its images. It owns what it points to. */
typedef struct {
    int count;
    cell_budget budgets[MOST_BUDGETS];
    char *processor; /* what its times were taken on */
    char *device;    /* likewise, if it used OpenGL; or NULL */
    ltl_faults faults;
    ltl_history history;   /* for the next frame of a sequence */
    json_t *shadows;       /* of a shadow method; see shadow_ledger.h */
    GBytes *shadow_errors; /* likewise, in the first run */
} cell;

/* Leaves it empty. */
void cell_clear(cell *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cell, cell_clear)

/* The file gets its name only when it is whole. */
typedef struct {
    char *path, *unfinished;
    FILE *file;
    unsigned long checksum;
} cell_writer;

/* The caller clears it in any case, which removes an unfinished file. */
bool cell_writer_open(cell_writer *self, const char *path, GError **error);
bool cell_writer_add(cell_writer *self, const ltl_image *image, GError **error);
bool cell_writer_finish(cell_writer *self, const cell *record, GError **error);
void cell_writer_clear(cell_writer *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cell_writer, cell_writer_clear)

typedef enum { CELL_MISSING, CELL_DAMAGED, CELL_WHOLE } cell_state;

/* Checks every byte. `length` is the number of floats in an image. The caller clears the record. */
cell_state cell_read(const char *path, size_t length, cell *record);

bool cell_read_image(const char *path, size_t length, int budget, float *values, GError **error);

/* The cells of all runs of a method. Images stay in them until they are measured, so memory does
 * not grow with runs or budgets. */
typedef struct {
    char *stem; /* the path before .RUN.cell */
    size_t length;
} cell_stack;

/* STEM.RUN.cell */
char *cell_name(const char *stem, int run);

/* The images of all runs at one budget. */
typedef struct {
    const cell_stack *file;
    int number;
} shelf;

/* An ltl_run_source, whose source is a shelf. Several threads may read at once. */
bool shelf_read(const void *place, int run, float *values, GError **error);

#endif
