; Start-up for DOS programs. DOS enters with DS and ES at the program segment prefix (PSP).
        INCLUDE ../i8086/model.inc

        EXTRN   ___run_program:PROC
        EXTRN   __bss_start:BYTE, __bss_end:BYTE, __program_paragraphs:ABS
IFDEF __TINY__
        EXTRN   __stack_top:BYTE
ELSE
        EXTRN   __far_bss_start:FAR, __far_bss_paragraphs:ABS
ENDIF

ENVIRONMENT     = 2Ch
COMMAND_TAIL    = 80h

        .DATA?
        PUBLIC  __psp, __osmajor, __osminor
__psp           DW      ?
__osmajor       DB      ?
__osminor       DB      ?
vector          DB      66 * POINTER DUP (?)
strings         DB      256 DUP (?)

        .CODE
        PUBLIC  __start
__start PROC
        cld
        mov     bx, OFFSET __program_paragraphs
        mov     ah, 4Ah                         ; Give spare memory back.
        int     21h
        mov     bp, es
IFDEF __TINY__
        jnc     @@fits                          ; Only an .EXE can tell DOS how much it needs.
        mov     dx, OFFSET too_large
        mov     ah, 9
        int     21h
        mov     ax, 4CFFh
        int     21h
too_large       DB      'Not enough memory', 13, 10, '$'
@@fits: mov     sp, OFFSET __stack_top
        xor     ax, ax
ELSE
        xor     ax, ax
        mov     dx, SEG __far_bss_start
        mov     bx, OFFSET __far_bss_paragraphs
@@clear_far:                                    ; What is left over from whole blocks of 32 KB goes first.
        mov     es, dx
        mov     di, bx
        dec     di
        and     di, 7FFh
        inc     di
        sub     bx, di
        jb      @@cleared
        add     dx, di
        mov     cl, 3
        shl     di, cl
        mov     cx, ax
        xchg    cx, di
        rep     stosw
        jmp     @@clear_far
@@cleared:
        mov     dx, DGROUP
        mov     es, dx
ENDIF
        mov     di, OFFSET __bss_start
        mov     cx, OFFSET __bss_end
        sub     cx, di
        shr     cx, 1
        rep     stosw

        mov     es:[__psp], bp
        mov     ah, 30h
        int     21h
        mov     WORD PTR es:[__osmajor], ax

; From DOS 3 on, the program's path follows the environment and a count.
        mov     bx, OFFSET vector
        mov     di, OFFSET strings
        xor     dx, dx
        call    begin_argument
        cmp     al, 3
        jb      @@path_done
        mov     ds, ds:[ENVIRONMENT]
        xor     si, si
@@find_path:
        lodsw
        dec     si
        test    ax, ax
        jnz     @@find_path
        add     si, 3
        mov     cx, 126
@@copy_path:
        lodsb
        stosb
        test    al, al
        loopnz  @@copy_path
@@path_done:

; Blanks separate arguments, except between quotes, and \" is a quote itself.
        mov     ds, bp
        mov     si, COMMAND_TAIL
        lodsb
        and     ax, 7Fh
        add     ax, si
        xchg    cx, ax
@@end_argument:
        inc     di                              ; Past a null, since this is BSS.
@@skip_blanks:
        cmp     si, cx
        jae     @@run
        lodsb
        mov     ah, ' '                         ; The highest code that ends an argument.
        cmp     al, ah
        jbe     @@skip_blanks
        dec     si
        call    begin_argument
@@next: cmp     si, cx
        jae     @@end_argument
        lodsb
        cmp     al, '"'
        jne     @@unquoted
        xor     ah, ' '
        jmp     @@next
@@unquoted:
        cmp     al, ah
        jbe     @@end_argument
        cmp     WORD PTR [si-1], '"' * 256 + '\'
        jne     @@store
        lodsb
@@store:
        stosb
        jmp     @@next

@@run:  push    es
        pop     ds
IF FAR_POINTERS
        push    ds
ENDIF
        mov     ax, OFFSET vector
        push    ax
        push    dx
        xor     bp, bp
        call    ___run_program
__start ENDP

; Adds the string at ES:DI to the vector at ES:BX, and counts it in DX.
begin_argument PROC NEAR
        mov     es:[bx], di
IF FAR_POINTERS
        mov     es:[bx+2], es
ENDIF
        add     bx, POINTER
        inc     dx
        ret
begin_argument ENDP

        END     __start
