; Each mistake is reported once, at its line and with its cure, and no object is left.
; RUN: split-file --leading-lines %s %t && touch %t/out.obj
; RUN: not %as %t/parse.asm -o %t/out.obj 2>&1 | FileCheck %t/parse.asm --implicit-check-not=error:
; RUN: test ! -e %t/out.obj
; RUN: not %as %t/encode.asm -o %t/out.obj 2>&1 | FileCheck %t/encode.asm --implicit-check-not=error:
; RUN: not %as %t/endless.asm -o %t/out.obj 2>&1 | FileCheck %t/endless.asm
; RUN: not %as %t/unsettled.asm -o %t/out.obj 2>&1 | FileCheck %t/unsettled.asm
; RUN: not %as %t/encode.asm -o %t/encode.asm 2>&1 | FileCheck %s --check-prefix=OVERWRITE
; OVERWRITE: error: {{.*}}encode.asm

;--- parse.asm
  nop           ; CHECK: parse.asm:[[@LINE]]:3: {{e}}rror: code and data must lie in a segment
.code
  mvo ax, 1     ; CHECK: :[[@LINE]]:3: {{e}}rror: 'mvo' is not an instruction, a directive or a macro
  jmp nowhere   ; CHECK: :[[@LINE]]:3: {{e}}rror: 'nowhere' is not defined
  shl ax, 4     ; CHECK: :[[@LINE]]:3: {{e}}rror: the 8086 has no 'shl' with this constant
                ; CHECK: note: {{.*}} -march=80186
twice:
twice:          ; CHECK: :[[@LINE]]:1: {{e}}rror: 'twice' is already defined
  db 256        ; CHECK: :[[@LINE]]:3: {{e}}rror: 256 does not fit in 8 bits
  dw twice * 2  ; CHECK: :[[@LINE]]:3: {{e}}rror: this cannot be done with an address
  dw 1 / 0      ; CHECK: :[[@LINE]]:3: {{e}}rror: division by zero
  if 1          ; CHECK: :[[@LINE]]:3: {{e}}rror: this conditional does not end

;--- encode.asm
.code
  inc [bx]          ; CHECK: :[[@LINE]]:3: {{e}}rror: nothing shows whether 'inc' works on a byte or a word
  mov al, bx        ; CHECK: :[[@LINE]]:3: {{e}}rror: 'bx' has 16 bits, but the other operand has 8
  mov ax, [si+di]   ; CHECK: :[[@LINE]]:3: {{e}}rror: these registers cannot make an address
  mov ds, 0         ; CHECK: :[[@LINE]]:3: {{e}}rror: 'mov' cannot take these operands
  jmp short away    ; CHECK: :[[@LINE]]:3: {{e}}rror: a displacement of 8 bits cannot span 200 bytes
  db 200 dup (0)
away:

;--- endless.asm
; CHECK: nest more than 200 deep
again macro
  again
endm
  again

;--- unsettled.asm
; CHECK: still change after 100 passes
.code
before:
  db 1 - (after - before) dup (0)
after:
