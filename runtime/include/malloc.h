#ifndef __MALLOC_H
#define __MALLOC_H

#include <alloca.h>
#include <bits/base.h>

void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t);
void free(void *);

#ifdef __MSDOS__
/* malloc is _nmalloc where data pointers are near, and _fmalloc where they are far. */
void __near *_nmalloc(size_t), __near *_ncalloc(size_t, size_t), __near *_nrealloc(void __near *, size_t);
void _nfree(void __near *);
void __far *_fmalloc(size_t), __far *_fcalloc(size_t, size_t), __far *_frealloc(void __far *, size_t);
void _ffree(void __far *);

/* Blocks of any size, from the far heap. */
void __far *farmalloc(unsigned long), __far *farcalloc(unsigned long, unsigned long);
void __far *farrealloc(void __far *, unsigned long);
void farfree(void __far *);
void __huge *halloc(long, size_t);
void hfree(void __huge *);

/* Memory that a heap has yet to take. */
unsigned long farcoreleft(void);
#ifdef __FAR_DATA__
unsigned long coreleft(void);
#else
unsigned coreleft(void);
#endif
#endif

#endif
