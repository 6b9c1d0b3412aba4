; A branch is short when it reaches, and otherwise grows with 8086 instructions only.
; RUN: %as %s -o %t.obj && %python %S/Inputs/omf.py %t.obj | FileCheck %s --match-full-lines
gap macro count
  db count dup (0CCh)
endm
.code
; CHECK: 129 bytes: 74 7f {{(cc ?)+}}
.piece
  je @F
  gap 127
@@:
; CHECK: 133 bytes: 75 03 e9 80 00 {{(cc ?)+}}
.piece
  je @F
  gap 128
@@:
; CHECK: 128 bytes: {{(cc )+}}eb 80
.piece
@@: gap 126
  jmp @B
; CHECK: 134 bytes: {{(cc )+}}e2 02 eb 03 e9 7a ff
.piece
@@: gap 127
  loop @B
; The second jump's growth pushes the first out of reach.
; CHECK: 334 bytes: 73 03 e9 84 00 e3 02 eb 03 e9 42 01 {{(cc ?)+}}
.piece
  jb @@near
  jcxz @@far
  gap 125
@@near:
  gap 197
@@far:
; CHECK: 3 bytes: e9 00 00
.piece
  jmp near ptr @F
@@:
; A far call within the segment needs no relocation.
; CHECK: 5 bytes: cb 0e e8 fb ff
.piece
distant proc far
  ret
distant endp
  call distant
