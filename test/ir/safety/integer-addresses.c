// Accesses through an address made from an integer become volatile, however the address travels.
// RUN: %cc -mcmodel=large -emit-ir %s -o - | %opt -mcmodel=large --passes=promote,protect | FileCheck %s
struct screen { int width; char *memory; };
static char *initial = (char *)0xB8000000, *saved, plain[4];

// CHECK-LABEL: @_direct(
// CHECK: load volatile
long direct(unsigned segment) { return *(long *)((unsigned long)segment << 16 | 0x6C); }
// CHECK-LABEL: @_vector(
// CHECK: load volatile
long vector(int n) { long *table = 0; return table[n]; }
// CHECK-LABEL: @_from_initializer(
// CHECK: store volatile
void from_initializer(void) { initial[1] = 0; }
// CHECK-LABEL: @_from_variable(
// CHECK: store volatile
void from_variable(void) { saved[1] = 0; }
// CHECK-LABEL: @_from_field(
// CHECK: store volatile
void from_field(struct screen *s) { s->memory[1] = 0; }
// CHECK-LABEL: @_from_argument(
// CHECK: store volatile
void from_argument(char *p) { *p = 0; }
// CHECK-LABEL: @_written_far(
// CHECK: store volatile
void written_far(char far *p) { *p = 0; }
// CHECK-LABEL: @_ordinary(
// CHECK-NOT: volatile
// CHECK: }
void ordinary(char *p) { char far *q = plain; *p = q[1]; }

char *video(void) { return (char *)0xA0000000; }
void set_up(struct screen *s) { saved = s->memory = video(); from_argument(video() + 2); }
