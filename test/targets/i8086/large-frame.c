// RUN: rm -f %t.obj && not %cc -c %s -o %t.obj 2>&1 | FileCheck %s
// RUN: not test -e %t.obj
void use(char *, char *);

// CHECK: large-frame.c:[[@LINE+2]]:{{.*}} error: {{.*}} 80000 bytes
// CHECK: note: {{.*}}static
void overfull(void) {
  char a[40000], b[40000];
  use(a, b);
}
