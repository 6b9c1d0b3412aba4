// A handler keeps the registers that the functions it calls may destroy, and returns from an exception.
// RUN: %cc --target=m68k-tos %level -S %s -o - | FileCheck %s
// CHECK:      movem.l d0-d1/a0-a1,-(sp)
// CHECK-NEXT: jsr _tick
// CHECK:      movem.l (sp)+,d0-d1/a0-a1
// CHECK-NEXT: rte
void tick(void);
__attribute__((interrupt)) void handler(void) { tick(); }
