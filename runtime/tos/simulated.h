#pragma once

#include <osbind.h>

/// Without a real TOS, a program has no parent but itself. Its console then echoes nothing, and may not allow Fseek.
static inline bool is_simulated(void) { return !_base->p_parent || _base->p_parent == _base; }
