; Shorthand for the linker's tests, which use NASM as an independent source of OMF objects.
%macro leave_with 1
  mov al, %1
  mov ah, 4Ch
  int 21h
%endmacro

%macro print 1
  mov dx, %1
  mov ah, 9
  int 21h
%endmacro
