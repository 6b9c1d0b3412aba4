// Braces, designators and strings fill objects alike, whether static or automatic.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

struct point { int x, y; };
struct shape { char name[4]; struct point corners[2]; union { long wide; char narrow; }; unsigned low : 3, high : 9; };

#define CHECK_ALL(storage)                                                                                             \
  {                                                                                                                    \
    storage struct shape elided = {"abcd", 1, 2, 3, 4, 5, 6, 300};                                                     \
    storage struct shape picked = {.corners[1].x = 7, 8, .high = 1, .name = {"z"}};                                    \
    storage struct shape replaced = {.corners = {{1, 2}}, .corners[0] = {3}, .wide = -1, .narrow = 1};                 \
    storage int sparse[] = {[4] = 1, 2, [1 ... 2] = 9};                                                                \
    storage char rows[][3] = {"ab", "c", {'d'}};                                                                       \
    storage long table[10] = {1, 2, 3, 4, 5, 6, 7, 8, 9};                                                              \
    storage int braced = {3};                                                                                          \
    CHECK(elided.name[3] == 'd' && elided.corners[1].y == 4 && elided.wide == 5);                                      \
    CHECK(elided.low == 6 && elided.high == 300);                                                                      \
    CHECK(picked.corners[1].y == 8 && picked.corners[0].x == 0 && picked.low == 0 && picked.high == 1);                \
    CHECK(picked.name[0] == 'z' && picked.name[3] == 0);                                                               \
    CHECK(replaced.corners[0].x == 3 && replaced.corners[0].y == 0 && replaced.wide == 1);                             \
    CHECK(sizeof sparse == 12 && sparse[2] == 9 && sparse[3] == 0 && sparse[5] == 2);                                  \
    CHECK(sizeof rows == 9 && rows[1][0] == 'c' && rows[2][1] == 0);                                                   \
    CHECK(table[8] == 9 && table[9] == 0 && braced == 3);                                                              \
  }

struct point origin = {5, 6}, *nameless = &(struct point){7, 8};
int *inside = &origin.y, *stepped = (int *)&origin + 2 - 1;
int distance = (char *)&origin.y - (char *)&origin, ordered = &origin.x < &origin.y;
const char *tail = "hello" + 3;
const int limit = 4;
int derived = limit * 2 + "abc"[1];
struct { int count; char text[]; } flexible = {2, "hi"};

int main(void) {
  CHECK_ALL(static)
  CHECK_ALL(auto)
  CHECK(*inside == 6 && stepped == inside && *tail == 'l' && nameless->y == 8);
  CHECK(distance == 2 && ordered && derived == 106 && flexible.text[1] == 'i');
  int calls = 0, repeated[3] = {[0 ... 2] = ++calls};
  CHECK(calls == 1 && repeated[2] == 1);
  for (int i = 0; i < 2; ++i) {
    int *fresh = (int[2]){i};
    CHECK(fresh[0] == i && fresh[1]++ == 0);
  }
  return failures;
}
