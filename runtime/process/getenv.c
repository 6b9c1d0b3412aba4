// The environment. Start-up code loads it only if this file is linked.
#include "internal/system.h"

char **environ;

char **__load_environment(void) { return environ = __system_environment(); }

/// The entry for the name that is `size` long, or else the null at the end.
static char **find(const char *name, size_t size) {
  char **entry = environ;
  while (*entry && (strncmp(*entry, name, size) || (*entry)[size] != '='))
    ++entry;
  return entry;
}

char *getenv(const char *name) {
  const size_t size = strlen(name);
  char *entry = *find(name, size);
  return entry ? entry + size + 1 : nullptr;
}

static int append(char *setting, size_t count) {
  static char **allocated;
  char **entries = malloc((count + 2) * sizeof *entries);
  if (!entries)
    return -1;
  memcpy(entries, environ, count * sizeof *entries);
  entries[count] = setting;
  entries[count + 1] = nullptr;
  free(allocated);
  environ = allocated = entries;
  return 0;
}

// As on DOS, an empty value removes the name.
int putenv(char *setting) {
  const size_t size = strcspn(setting, "=");
  char **entry = find(setting, size);
  if (!setting[size] || !setting[size + 1]) {
    for (; *entry; ++entry)
      entry[0] = entry[1];
  } else if (*entry) {
    *entry = setting;
  } else {
    return append(setting, entry - environ);
  }
  return 0;
}
