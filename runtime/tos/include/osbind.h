/* The calls of GEMDOS, the BIOS and the XBIOS. Each gives the system's own result, as a long. */
#ifndef __OSBIND_H
#define __OSBIND_H

/* Pass an int for each word argument, and a long or a pointer for each long one, whatever the size of int. */
long gemdos(int, ...), bios(int, ...), xbios(int, ...);

typedef struct basep {
  char *p_lowtpa, *p_hitpa, *p_tbase;
  long p_tlen;
  char *p_dbase;
  long p_dlen;
  char *p_bbase;
  long p_blen;
  char *p_dta;
  struct basep *p_parent;
  long p_reserved;
  char *p_env;
  char p_undef[80];
  char p_cmdlin[128];
} BASEPAGE;

extern BASEPAGE *_base;

#define Pterm0() gemdos(0x00)
#define Cconin() gemdos(0x01)
#define Cconout(a) gemdos(0x02, (short)(a))
#define Cauxin() gemdos(0x03)
#define Cauxout(a) gemdos(0x04, (short)(a))
#define Cprnout(a) gemdos(0x05, (short)(a))
#define Crawio(a) gemdos(0x06, (short)(a))
#define Crawcin() gemdos(0x07)
#define Cnecin() gemdos(0x08)
#define Cconws(a) gemdos(0x09, (long)(a))
#define Cconrs(a) gemdos(0x0A, (long)(a))
#define Cconis() gemdos(0x0B)
#define Dsetdrv(a) gemdos(0x0E, (short)(a))
#define Cconos() gemdos(0x10)
#define Cprnos() gemdos(0x11)
#define Cauxis() gemdos(0x12)
#define Cauxos() gemdos(0x13)
#define Maddalt(a, b) gemdos(0x14, (long)(a), (long)(b))
#define Dgetdrv() gemdos(0x19)
#define Fsetdta(a) gemdos(0x1A, (long)(a))
#define Super(a) gemdos(0x20, (long)(a))
#define Tgetdate() gemdos(0x2A)
#define Tsetdate(a) gemdos(0x2B, (short)(a))
#define Tgettime() gemdos(0x2C)
#define Tsettime(a) gemdos(0x2D, (short)(a))
#define Fgetdta() gemdos(0x2F)
#define Sversion() gemdos(0x30)
#define Ptermres(a, b) gemdos(0x31, (long)(a), (short)(b))
#define Dfree(a, b) gemdos(0x36, (long)(a), (short)(b))
#define Dcreate(a) gemdos(0x39, (long)(a))
#define Ddelete(a) gemdos(0x3A, (long)(a))
#define Dsetpath(a) gemdos(0x3B, (long)(a))
#define Fcreate(a, b) gemdos(0x3C, (long)(a), (short)(b))
#define Fopen(a, b) gemdos(0x3D, (long)(a), (short)(b))
#define Fclose(a) gemdos(0x3E, (short)(a))
#define Fread(a, b, c) gemdos(0x3F, (short)(a), (long)(b), (long)(c))
#define Fwrite(a, b, c) gemdos(0x40, (short)(a), (long)(b), (long)(c))
#define Fdelete(a) gemdos(0x41, (long)(a))
#define Fseek(a, b, c) gemdos(0x42, (long)(a), (short)(b), (short)(c))
#define Fattrib(a, b, c) gemdos(0x43, (long)(a), (short)(b), (short)(c))
#define Mxalloc(a, b) gemdos(0x44, (long)(a), (short)(b))
#define Fdup(a) gemdos(0x45, (short)(a))
#define Fforce(a, b) gemdos(0x46, (short)(a), (short)(b))
#define Dgetpath(a, b) gemdos(0x47, (long)(a), (short)(b))
#define Malloc(a) gemdos(0x48, (long)(a))
#define Mfree(a) gemdos(0x49, (long)(a))
#define Mshrink(a, b) gemdos(0x4A, 0, (long)(a), (long)(b))
#define Pexec(a, b, c, d) gemdos(0x4B, (short)(a), (long)(b), (long)(c), (long)(d))
#define Pterm(a) gemdos(0x4C, (short)(a))
#define Fsfirst(a, b) gemdos(0x4E, (long)(a), (short)(b))
#define Fsnext() gemdos(0x4F)
#define Frename(a, b, c) gemdos(0x56, (short)(a), (long)(b), (long)(c))
#define Fdatime(a, b, c) gemdos(0x57, (long)(a), (short)(b), (short)(c))

#define Getmpb(a) bios(0x00, (long)(a))
#define Bconstat(a) bios(0x01, (short)(a))
#define Bconin(a) bios(0x02, (short)(a))
#define Bconout(a, b) bios(0x03, (short)(a), (short)(b))
#define Rwabs(a, b, c, d, e) bios(0x04, (short)(a), (long)(b), (short)(c), (short)(d), (short)(e))
#define Setexc(a, b) bios(0x05, (short)(a), (long)(b))
#define Tickcal() bios(0x06)
#define Getbpb(a) bios(0x07, (short)(a))
#define Bcostat(a) bios(0x08, (short)(a))
#define Mediach(a) bios(0x09, (short)(a))
#define Drvmap() bios(0x0A)
#define Kbshift(a) bios(0x0B, (short)(a))

#define Initmous(a, b, c) xbios(0x00, (short)(a), (long)(b), (long)(c))
#define Ssbrk(a) xbios(0x01, (short)(a))
#define Physbase() xbios(0x02)
#define Logbase() xbios(0x03)
#define Getrez() xbios(0x04)
#define Setscreen(a, b, c) xbios(0x05, (long)(a), (long)(b), (short)(c))
#define Setpalette(a) xbios(0x06, (long)(a))
#define Setcolor(a, b) xbios(0x07, (short)(a), (short)(b))
#define Floprd(a, b, c, d, e, f, g) \
  xbios(0x08, (long)(a), (long)(b), (short)(c), (short)(d), (short)(e), (short)(f), (short)(g))
#define Flopwr(a, b, c, d, e, f, g) \
  xbios(0x09, (long)(a), (long)(b), (short)(c), (short)(d), (short)(e), (short)(f), (short)(g))
#define Flopfmt(a, b, c, d, e, f, g, h, i) \
  xbios(0x0A, (long)(a), (long)(b), (short)(c), (short)(d), (short)(e), (short)(f), (short)(g), (long)(h), (short)(i))
#define Midiws(a, b) xbios(0x0C, (short)(a), (long)(b))
#define Mfpint(a, b) xbios(0x0D, (short)(a), (long)(b))
#define Iorec(a) xbios(0x0E, (short)(a))
#define Rsconf(a, b, c, d, e, f) xbios(0x0F, (short)(a), (short)(b), (short)(c), (short)(d), (short)(e), (short)(f))
#define Keytbl(a, b, c) xbios(0x10, (long)(a), (long)(b), (long)(c))
#define Random() xbios(0x11)
#define Protobt(a, b, c, d) xbios(0x12, (long)(a), (long)(b), (short)(c), (short)(d))
#define Flopver(a, b, c, d, e, f, g) \
  xbios(0x13, (long)(a), (long)(b), (short)(c), (short)(d), (short)(e), (short)(f), (short)(g))
#define Scrdmp() xbios(0x14)
#define Cursconf(a, b) xbios(0x15, (short)(a), (short)(b))
#define Settime(a) xbios(0x16, (long)(a))
#define Gettime() xbios(0x17)
#define Bioskeys() xbios(0x18)
#define Ikbdws(a, b) xbios(0x19, (short)(a), (long)(b))
#define Jdisint(a) xbios(0x1A, (short)(a))
#define Jenabint(a) xbios(0x1B, (short)(a))
#define Giaccess(a, b) xbios(0x1C, (short)(a), (short)(b))
#define Offgibit(a) xbios(0x1D, (short)(a))
#define Ongibit(a) xbios(0x1E, (short)(a))
#define Xbtimer(a, b, c, d) xbios(0x1F, (short)(a), (short)(b), (short)(c), (long)(d))
#define Dosound(a) xbios(0x20, (long)(a))
#define Setprt(a) xbios(0x21, (short)(a))
#define Kbdvbase() xbios(0x22)
#define Kbrate(a, b) xbios(0x23, (short)(a), (short)(b))
#define Prtblk(a) xbios(0x24, (long)(a))
#define Vsync() xbios(0x25)
#define Supexec(a) xbios(0x26, (long)(a))
#define Puntaes() xbios(0x27)
#define Floprate(a, b) xbios(0x29, (short)(a), (short)(b))
#define Bconmap(a) xbios(0x2C, (short)(a))
#define Blitmode(a) xbios(0x40, (short)(a))

#endif
