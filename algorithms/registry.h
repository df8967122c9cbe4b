/* The modules and scenes that come with ltlab. */
#ifndef LTL_REGISTRY_H
#define LTL_REGISTRY_H

#include "core/module.h"

extern const ltl_registry ltl_builtin;

#endif
