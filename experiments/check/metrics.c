#include "check/check.h"
const check_test metric_tests[] = {{0}};
