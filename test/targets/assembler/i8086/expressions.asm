; Expressions follow MASM's precedence, and may look ahead and measure distances.
; RUN: %as %s -o %t.obj && %python %S/Inputs/omf.py %t.obj | FileCheck %s --match-full-lines
.data
; CHECK: 12 bytes: 0e 14 ff 00 03 10 05 08 1f 1f 12 f0
.piece
  db 2+3*4, (2+3)*4, 1 lt 2, not 0 and 0, 7 mod 4, 1 shl 4, 101b, 10q, 1Fh, 0x1f, high 1234h, -10h
; CHECK: 12 bytes: 05 69 74 27 73 3b 42 41 00 00 c0 3f
.piece
  db count
text db 'it''s;'
count equ $ - text
  dw 'AB'
  dd 1.5
; CHECK: 14 bytes: 01 02 02 01 02 02 00 00 00 00 00 00 03 06
.piece
  db 2 dup (1, 2 dup (2)), 0 dup (9)
table dw 3 dup (?)
  db length table, size table
; CHECK: 8 bytes: 8b 46 fe 8b 40 07 00 aa
.piece
start:
  mov ax, -2[bp]
  mov ax, 4[bx][si]+3
  db 7 - ($ - start) dup (0), 0AAh
