// The instructions that a programmer would choose, and that they compute the right thing.
// RUN: %cc -O2 -S %s -o - | FileCheck %s
// RUN: %cc -O2 %s -o %t.exe && %run %t.exe

#define APART __attribute__((noinline))
long total;
unsigned quotient;

// CHECK-LABEL: _add_to_total:
// CHECK:       add word ptr [{{(DGROUP:)?}}_total], {{[a-z]+}}
// CHECK:       adc word ptr [{{(DGROUP:)?}}_total+2], {{[a-z]+}}
APART void add_to_total(long amount) { total += amount; }

// CHECK-LABEL: _product:
// CHECK-NOT:   call
// CHECK:       imul
// CHECK-NOT:   mul
// CHECK:       ret
APART long product(int a, int b) { return (long)a * b; }

// CHECK-LABEL: _divide:
// CHECK:       div
// CHECK-NOT:   div
// CHECK:       ret
APART unsigned divide(unsigned a, unsigned b) {
  quotient = a / b;
  return a % b;
}

// CHECK-LABEL: _swapped:
// CHECK-NOT:   {{shl|shr}}
// CHECK:       ret
APART unsigned swapped(unsigned x) { return x << 8 | x >> 8; }

// CHECK-LABEL: _below:
// CHECK-NOT:   j
// CHECK:       sbb
APART int below(unsigned a, unsigned b) { return a < b; }

// CHECK-LABEL: _length:
// CHECK:       {{les|lds}} {{..}}, {{.*}}[{{bx|si|di}}+2]
struct node {
  int value;
  struct node far *next;
};
APART int length(struct node far *list) {
  int count = 0;
  for (; list->value; list = list->next)
    count++;
  return count;
}

// CHECK-LABEL: _main:
int main(void) {
  static struct node last, first = {1, &last};
  total = 0xFFFF;
  add_to_total(1);
  return total != 0x10000 || product(-300, 300) != -90000 || divide(47, 10) != 7 || quotient != 4 ||
         swapped(0x1234) != 0x3412 || !below(1, 0x8000) || length(&first) != 1;
}
