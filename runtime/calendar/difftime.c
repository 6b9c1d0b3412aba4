// Apart from the rest, which must not bring in floating point.
#include <time.h>

double difftime(time_t end, time_t start) { return (double)end - (double)start; }
