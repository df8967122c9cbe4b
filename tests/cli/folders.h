/* Compares and spoils result folders, and stops commands that are making them. */
#ifndef TESTS_FOLDERS_H
#define TESTS_FOLDERS_H

#include "cli/spawn.h"

#define MPIRUN                                                                                     \
    "mpirun --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 --mca btl "           \
    "self,vader --mca oob_tcp_if_include lo --mca plm isolated"

/* Every EXR, and every column of every table but those of times. */
void assert_same_results(const char *a, const char *b);

/* The path of the first file with that ending, in alphabetical order. */
char *file_ending(const char *folder, const char *ending);

/* In the result folder's store. */
int count_cells(const char *folder);
void await_cells(const char *folder, int count);

/* A command line in the background, with its standard error in the file `log`. */
GPid start(const char *line, const char *log);
GPid start_ltlab(const char *arguments, const char *log);

/* The status as wait gives it. */
int finish(GPid process);

/* It must exit with 0. */
void shell(const char *script);

#endif
