// Far pointers wrap within their segment and alias through others, and huge ones carry.
// RUN: %cc -mcmodel=large -emit-ir %s -o - | %opt -mcmodel=large --run | FileCheck %s
int printf(const char *, ...);
long huge big[20000];
int main(void) {
  char far *video = (char far *)0xB8000010;
  *video = 7;
  // CHECK: 7 b800000f
  printf("%d %lx\n", *(char far *)0xB8010000, (unsigned long)(video + 0xFFFFu));
  big[19999] = 5;
  // CHECK: 5 0 19999
  printf("%ld %ld %ld\n", big[19999], big[19999 - 16384], (long)(&big[19999] - big));
}
