#include <bits/base.h>

int strcasecmp(const char *, const char *), strncasecmp(const char *, const char *, size_t);
