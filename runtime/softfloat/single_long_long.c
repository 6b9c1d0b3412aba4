#include "softfloat/single.h"

#include "softfloat/conversions.h"
