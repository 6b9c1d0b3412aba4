// Huge pointers step, subtract and compare across segments, with elements of any size.
// RUN: %build %s && %run %exe
#include <alloc.h>
#include <assert.h>
#include <dos.h>

#define BYTES 150000L

static unsigned long linear(const void huge *p) { return FP_SEG(p) * 16UL + FP_OFF(p); }

// Visits the elements on each side of every 64 KB boundary, and some between.
#define TEST(size)                                                                                                     \
  static void test##size(char huge *memory) {                                                                          \
    typedef struct {                                                                                                   \
      unsigned char bytes[size];                                                                                       \
    } Element;                                                                                                         \
    Element huge *first = (Element huge *)memory, huge *end = first + BYTES / size, huge *p;                           \
    long i, boundary;                                                                                                  \
    assert(end - first == BYTES / size && first - end == -(BYTES / size));                                             \
    assert(first < end && end > first && end >= first && !(end <= first) && first != end);                             \
    for (boundary = 0x8000; boundary < BYTES - 3L * size; boundary += 0x8000) {                                        \
      const long middle = boundary / size;                                                                             \
      for (p = first + middle - 2, i = middle - 2; p <= &first[middle + 2]; p++, i++) {                                \
        Element element;                                                                                               \
        element.bytes[0] = element.bytes[size - 1] = i;                                                                \
        *p = element;                                                                                                  \
        assert(linear(p) == linear(memory) + i * size && p - first == i);                                              \
      }                                                                                                                \
      while (--i >= middle - 2) {                                                                                      \
        const Element element = *--p;                                                                                  \
        assert(element.bytes[0] == (unsigned char)i && first[i].bytes[size - 1] == (unsigned char)i);                  \
        assert(memory[i * size + size - 1] == (char)i);                                                                \
      }                                                                                                                \
    }                                                                                                                  \
  }

TEST(1) TEST(3) TEST(4) TEST(10) TEST(333)

static void testScalars(char huge *memory) {
  long huge *longs = (long huge *)(memory + 1);
  long i, sum = 0;
  for (i = 16370; i < 16400; i++)
    longs[i] = i * 0x10001;
  for (i = 16370; i < 16400; i++)
    sum += longs[i] - i * 0x10000;
  assert(sum == 491535);
}

static void testAliases(char huge *memory) {
  char huge *volatile same = MK_FP(FP_SEG(memory) - 1, FP_OFF(memory) + 16);
  volatile unsigned forward = 40000U;
  volatile int back = -30000;
  assert(same == memory && same <= memory && same - memory == 0);
  same += forward;
  same += forward;
  assert(same + back - memory == 50000 && same - forward - memory == 40000);
}

int main(void) {
  char huge *memory = farmalloc(BYTES);
  assert(memory);
  test1(memory), test3(memory), test4(memory), test10(memory), test333(memory);
  testScalars(memory);
  testAliases(memory);
  return 0;
}
