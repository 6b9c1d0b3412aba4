/* C23's search functions give back a const pointer only if they were given one. */
#ifndef __KEEP_CONST
#define __KEEP_CONST(type, pointer, call) \
  ((__typeof__(_Generic(1 ? (pointer) : (void *)1, const void *: (const type *)0, default: (type *)0)))(call))
#endif
