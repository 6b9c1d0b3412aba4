// An inline definition is the external one only when the rules in force say so, and a weak symbol may be absent.
// RUN: %cc -emit-ir %s -o - | FileCheck %s --implicit-check-not=offered

int offered(void);
extern inline __attribute__((gnu_inline)) int offered(void) { return 1; }
inline int also_offered(void) { return 2; }

// CHECK: @_replaced()
// CHECK: return i16 4
extern inline __attribute__((gnu_inline)) int replaced(void) { return 3; }
int replaced(void) { return 4; }

// CHECK: @_provided()
// CHECK: return i16 5
inline int provided(void) { return 5; }
extern int provided(void);

// CHECK: @_isPresent()
// CHECK: cmp ne @_optional
// CHECK: @_optional() {{.*}}weak
__attribute__((weak)) void optional(void);
int isPresent(void) { return optional != 0; }
