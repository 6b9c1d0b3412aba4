// In a file of its own, so that scanf links floating point only if the program uses it.
#include "internal/scan.h"

REGISTERS bool __scan_float(Input *input, void *result, size_t size) {
  uint64_t value;
  const size_t end = __parse_float(input, &value, size);
  if (!end || end != input->taken)
    return false;
  if (result)
    memcpy(result, &value, size);
  return true;
}
