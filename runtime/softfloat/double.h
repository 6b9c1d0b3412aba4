#pragma once

#include <stdint.h>

typedef uint64_t Bits;
enum { FRACTION_BITS = 52 };
#define NAME(operation, suffix) __##operation##df##suffix
