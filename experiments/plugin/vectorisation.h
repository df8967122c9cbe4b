/* Counts the batch loops of a plug-in that the compiler vectorised. */
#ifndef LTL_PLUGIN_VECTORISATION_H
#define LTL_PLUGIN_VECTORISATION_H

typedef struct {
    int loops, vectorised; /* no loops are found without objdump and symbols, or off x86-64 */
} loop_count;

/* For the vector unit that this processor would use. */
loop_count count_vector_loops(const char *library);

#endif
