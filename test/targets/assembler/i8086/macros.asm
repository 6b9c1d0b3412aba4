; Macros, repeats, conditionals and text equates expand as in MASM.
; RUN: %as -S -DFAST -DWIDTH=3 -mcmodel=large %s | FileCheck %s
argument equ <word ptr [bp+4+2*@CodeSize]>
save macro first, second:=<dx>, rest
  local skip
  push first
  push second
  ifb <rest>
    exitm
  endif
  jmp skip
skip:
endm
entry macro number
handler&number: db '&number', 'number'
endm
.code
; CHECK:      push word ptr [bp+6]
; CHECK-NEXT: push dx
  save argument
; CHECK-NEXT: push ax
; CHECK-NEXT: push bx
; CHECK-NEXT: jmp [[SKIP:.*]]
; CHECK-NEXT: [[SKIP]]:
  save ax, bx, <1, 2>
; CHECK-NEXT: handler1:
; CHECK-NEXT: db "1number"
; CHECK-NEXT: handler2:
; CHECK-NEXT: db "2number"
; CHECK-NEXT: handler3:
; CHECK-NEXT: db "3number"
n = 0
  rept WIDTH
n = n + 1
    entry %n
  endm
; CHECK-NEXT: pop si
; CHECK-NEXT: pop di
  irp register, <si, di>
    pop register
  endm
; CHECK-NEXT: int 2
  ifndef FAST
    int 1
  elseif @DataSize eq 1
    int 2
  else
    this is never read
  endif
; CHECK-NEXT: MACROS_TEXT ends
