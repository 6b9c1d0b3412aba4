#include "softfloat/double.h"

#include "softfloat/conversions.h"
