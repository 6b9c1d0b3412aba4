// Symbols have the assembly names, and functions the conventions, that they ask for.
// RUN: %cc -emit-ir %s -o - | FileCheck %s

// CHECK: variable near @_plain
// CHECK: variable near @LOUD
// CHECK: variable near @exact {{.*}}section "MINE"
int plain, pascal loud;
int renamed __asm__("exact") __attribute__((section("MINE"))) = 1;

// CHECK: function nearcode @SHOUT({{.*}} pascal
void pascal shout(void) {}

// A handler's parameters are the saved registers, so it changes them where they lie.
// CHECK: function farcode @_handler({{.*}} interrupt
// CHECK: [[SAVED:%[0-9]+]]: stack = argaddr #1
// CHECK: store {{.*}}[[SAVED]], i16 7
void interrupt handler(unsigned bp, unsigned di) { di = 7; }
