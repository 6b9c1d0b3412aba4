* Sources are read as Devpac and vasm read them, and what is printed reads back the same.
* RUN: printf 'ABCDE' > %t.bin && echo ' incbin "%t.bin",1,3' > %t.inc && sed 's|INCLUDED|%t.inc|' %s > %t.s
* RUN: %as --target=m68k-tos -mshort -DCOUNT=2 -S %t.s -o %t.again.s && FileCheck %s < %t.again.s
* RUN: %as --target=m68k-tos -mshort -DCOUNT=2 %t.s -o %t.o && %as --target=m68k-tos %t.again.s -o %t.again.o
* RUN: cmp <(m68k-linux-gnu-objdump -sr %t.o | tail -n +3) <(m68k-linux-gnu-objdump -sr %t.again.o | tail -n +3)
	rsreset
flag	rs.b	1
link	rs.l	1
saved	reg	d3-7/a2
cursor	equr	a3
wait	macro
	move.\0	#\1,\2
.loop\@	dbra	\2,.loop\@
	ifne	NARG-2
	fail	two arguments
	endc
	endm

	xdef	main
* CHECK:      main:
* CHECK-NEXT: movem.l d3-d7/a2,-(sp)
* CHECK-NEXT: move.l 2(a3),4(a0,d1.w)
* CHECK-NEXT: lea text(pc),a0
* CHECK-NEXT: moveq #20,d0
* CHECK-NEXT: addq.w #6,sp
* CHECK-NEXT: tst.b 4294935040.w
main	movem.l	saved,-(a7)	a comment needs no semicolon
	MOVE.L	(link,cursor), (4,A0,D1)
	lea	text(pc),a0
	move.l	#2*5<<1,d0
	add.w	#%100 + 2,sp
	tst.b	($ffff8200).w
* CHECK-NEXT: move.w #3,d0
* CHECK-NEXT: [[FIRST:.*]]:
* CHECK-NEXT: dbra d0,[[FIRST]]
* CHECK-NEXT: move.w #4,d0
	rept	COUNT
	wait.w	size+REPTN,d0
	endr
* CHECK:      rts
	ifd	__MSHORT__
	rts
	else
	illegal
	endif
* CHECK:      text:
* CHECK-NEXT: dc.b "BCD"
* CHECK:      cnop 0,2
* CHECK-NEXT: dc.l main+2
text	include	INCLUDED
size	equ	*-text
	dc.l	main+2
* CHECK:      section bss
* CHECK:      ds.b 12
	bss
	ds.l	3
