; A branch without a size takes the shortest form that reaches, and any branch can pass 32 KB.
; RUN: %as --target=m68k-tos %s -o %t.o && m68k-linux-gnu-objdump -dr %t.o | FileCheck %s
	xref	elsewhere
start:	beq	.near		; CHECK:      6702{{.*}}beqs
	nop
.near	bra	.next		; CHECK:      6000 0002{{.*}}braw
.next	bne	middle		; CHECK-NEXT: 6600{{.*}}bnew
	bcs	far		; CHECK-NEXT: 6406{{.*}}bccs
				; CHECK-NEXT: 4ef9{{.*}}jmp
				; CHECK-NEXT: R_68K_32 .text+0x
	bsr	elsewhere	; CHECK-NEXT: 4eb9{{.*}}jsr
				; CHECK-NEXT: R_68K_32 elsewhere
	bsr.w	elsewhere	; CHECK-NEXT: 6100 0000
				; CHECK-NEXT: R_68K_PC16 elsewhere
	ds.b	200
middle:	ds.b	40000
far:	dbra	d1,start	; CHECK:      51c9 0004{{.*}}dbf
				; CHECK-NEXT: 6006{{.*}}bras
				; CHECK-NEXT: 4ef9{{.*}}jmp
