// Unsigned integers of many 16-bit limbs, lowest first, for exact conversion between binary and decimal.
#pragma once

#include "internal/library.h"

/// Multiplies in place, adds `carry`, and returns the limb that overflows.
uint16_t __big_multiply(uint16_t *limbs, unsigned count, uint16_t factor, uint16_t carry);
/// Divides in place, and returns the remainder.
uint16_t __big_divide(uint16_t *limbs, unsigned count, uint16_t divisor);
