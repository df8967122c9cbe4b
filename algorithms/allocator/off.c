/* No adaptive sampling: each pass takes one sample in every pixel. */
#include "render/allocator.h"

const ltl_allocator ltl_allocator_off = {
    .module = {.name = "off",
               .summary = "The same number of samples in every pixel",
               .bias = LTL_UNBIASED},
    LTL_ALLOCATOR_FUNCTIONS(NULL),
};
