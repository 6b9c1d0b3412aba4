; What the 68000 cannot do is an error at its line, with a cure.
; RUN: not %as --target=m68k-tos %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=error:
	move.b	a0,d0		; CHECK: :[[@LINE]]:2: {{e}}rror: 'move' cannot have this size with these operands
				; CHECK: note: use '.w' or '.l'
	mulu.l	d0,d1		; CHECK: :[[@LINE]]:2: {{e}}rror: 'mulu' cannot have this size
	tst.w	a0		; CHECK: :[[@LINE]]:2: {{e}}rror: the 68000 has no 'tst' with these operands
	lsl.w	#9,d0		; CHECK: :[[@LINE]]:2: {{e}}rror: the 68000 has no 'lsl'
				; CHECK: note: a constant in it must be from 1 to 8
	clr.w	128(a0,d0)	; CHECK: :[[@LINE]]:2: {{e}}rror: the CPU extends the sign of these 8 bits
	clr.w	$8000.w		; CHECK: :[[@LINE]]:2: {{e}}rror: the CPU extends the sign of these 16 bits
	bra.s	next		; CHECK: :[[@LINE]]:2: {{e}}rror: a displacement of 8 bits cannot span 0 bytes
next:
