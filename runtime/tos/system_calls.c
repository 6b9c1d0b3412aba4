// gemdos, bios and xbios. With a 16-bit int their arguments are already as the system wants them. With a 32-bit int
// they all arrive as long words, so a table says which to shorten.
#include "internal/library.h"

#include <osbind.h>

REGISTERS long __enter_gemdos(const void *words), __enter_bios(const void *words), __enter_xbios(const void *words);

#if __SIZEOF_INT__ == 2
#define DEFINE(name)                                                                                                   \
  long name(int function, ...) { return __enter_##name(&function); }
#else
/// From the lowest bit up, 0 for each word argument and 1 for each long one, and then a last 1. Zero for none.
typedef uint16_t Shape;
static const Shape gemdos_shapes[] = {
    [0x02] = 0b10,   [0x04] = 0b10,   [0x05] = 0b10,    [0x06] = 0b10,   [0x09] = 0b11,  [0x0A] = 0b11,
    [0x0E] = 0b10,   [0x14] = 0b111,  [0x1A] = 0b11,    [0x20] = 0b11,   [0x2B] = 0b10,  [0x2D] = 0b10,
    [0x31] = 0b101,  [0x36] = 0b101,  [0x39] = 0b11,    [0x3A] = 0b11,   [0x3B] = 0b11,  [0x3C] = 0b101,
    [0x3D] = 0b101,  [0x3E] = 0b10,   [0x3F] = 0b1110,  [0x40] = 0b1110, [0x41] = 0b11,  [0x42] = 0b1001,
    [0x43] = 0b1001, [0x44] = 0b101,  [0x45] = 0b10,    [0x46] = 0b100,  [0x47] = 0b101, [0x48] = 0b11,
    [0x49] = 0b11,   [0x4A] = 0b1110, [0x4B] = 0b11110, [0x4C] = 0b10,   [0x4E] = 0b101, [0x56] = 0b1110,
    [0x57] = 0b1001};
static const Shape bios_shapes[] = {[0x00] = 0b11,  [0x01] = 0b10, [0x02] = 0b10, [0x03] = 0b100, [0x04] = 0b100010,
                                    [0x05] = 0b110, [0x07] = 0b10, [0x08] = 0b10, [0x09] = 0b10,  [0x0B] = 0b10};
static const Shape xbios_shapes[] = {[0x00] = 0b1110, [0x01] = 0b10,       [0x05] = 0b1011,     [0x06] = 0b11,
                                     [0x07] = 0b100,  [0x08] = 0b10000011, [0x09] = 0b10000011, [0x0A] = 0b1010000011,
                                     [0x0C] = 0b110,  [0x0D] = 0b110,      [0x0E] = 0b10,       [0x0F] = 0b1000000,
                                     [0x10] = 0b1111, [0x12] = 0b10011,    [0x13] = 0b10000011, [0x15] = 0b100,
                                     [0x16] = 0b11,   [0x19] = 0b110,      [0x1A] = 0b10,       [0x1B] = 0b10,
                                     [0x1C] = 0b100,  [0x1D] = 0b10,       [0x1E] = 0b10,       [0x1F] = 0b11000,
                                     [0x20] = 0b11,   [0x21] = 0b10,       [0x23] = 0b100,      [0x24] = 0b11,
                                     [0x26] = 0b11,   [0x29] = 0b100,      [0x2C] = 0b10,       [0x40] = 0b10};

static void pack(uint16_t *words, int function, Shape shape, va_list arguments) {
  for (*words++ = function; shape > 1; shape >>= 1) {
    const uint32_t value = va_arg(arguments, uint32_t);
    if (shape & 1)
      *words++ = value >> 16;
    *words++ = value;
  }
}

// A function past the table fails as it would on an ST, rather than run with the wrong arguments.
#define DEFINE(name)                                                                                                   \
  long name(int function, ...) {                                                                                       \
    if ((unsigned)function >= COUNT(name##_shapes))                                                                    \
      return -32;                                                                                                      \
    va_list arguments;                                                                                                 \
    va_start(arguments);                                                                                               \
    uint16_t words[14];                                                                                                \
    pack(words, function, name##_shapes[function], arguments);                                                         \
    return __enter_##name(words);                                                                                      \
  }
#endif

DEFINE(gemdos)
DEFINE(bios)
DEFINE(xbios)
