; A variable is reached through whichever segment register is assumed to hold its segment or group.
; RUN: %as -S %s | FileCheck %s
all group inner
inner segment word public 'DATA'
near_one dw 0
inner ends
other segment
far_one db 0
other ends
code segment 'CODE'
  assume cs:code, ds:all, es:other
own dw 0
; CHECK:      mov ax, word ptr [near_one]
; CHECK-NEXT: inc byte ptr es:[far_one]
; CHECK-NEXT: jmp word ptr cs:[bx+own]
; CHECK-NEXT: push word ptr ds:[bp+near_one+2]
; CHECK-NEXT: lodsb es
; CHECK-NEXT: mov ax, word ptr [inner:near_one]
  mov ax, near_one
  inc far_one
  jmp own[bx]
  push near_one[bp+2]
  lods far_one
  assume ds:inner
  mov ax, near_one
code ends
  end
