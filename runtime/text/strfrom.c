#include "internal/library.h"

#include <stdio.h>

int strfromd(char *to, size_t size, const char *format, double value) { return snprintf(to, size, format, value); }
int strfromf(char *to, size_t size, const char *format, float value) { return strfromd(to, size, format, value); }
int strfroml(char *to, size_t size, const char *format, long double value) { return strfromd(to, size, format, value); }
