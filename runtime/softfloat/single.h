#pragma once

#include <stdint.h>

typedef uint32_t Bits;
enum { FRACTION_BITS = 23 };
#define NAME(operation, suffix) __##operation##sf##suffix
