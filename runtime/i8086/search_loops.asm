; bsearch, and the functions of search/search.h. All the elements of an array share a segment.
        INCLUDE model.inc

ARGUMENT        EQU     <[bp+2+RETURN_ADDRESS]>

CALL_THROUGH MACRO pointer
IF @CodeSize
        call    DWORD PTR pointer
ELSE
        call    WORD PTR pointer
ENDIF
ENDM

; Pushes a pointer: a register, and the segment of another pointer.
PUSH_POINTER MACRO register, like
IF FAR_POINTERS
        push    WORD PTR like[2]
ENDIF
        push    register
ENDM

DROP_POINTERS MACRO
        add     sp, 2 * POINTER
ENDM

; Exchanges CX bytes at DS:SI and ES:DI, and moves both past them.
EXCHANGE MACRO
        LOCAL   next, done
        shr     cx, 1
        jnc     next
        mov     al, [si]
        xchg    al, es:[di]
        mov     [si], al
        inc     si
        inc     di
        jcxz    done
next:   mov     ax, es:[di]
        xchg    ax, [si]
        stosw
        inc     si
        inc     si
        loop    next
done:
ENDM

        .CODE
FUNCTION __swap
        push    si
        push    di
        SAVE_DS
IF FAR_POINTERS
        mov     si, sp
        mov     di, ss:[si+6+RETURN_ADDRESS]
        mov     ds, bx
ELSE
        mov     di, bx
ENDIF
        mov     si, dx
        mov     cx, ds
        mov     es, cx
        xchg    cx, ax
        EXCHANGE
        RESTORE_DS
        pop     di
        pop     si
        RETURN  4*FAR_POINTERS

; SI is the element that is sinking, and DI the last one that is sorted.
FUNCTION __insertion_sort
FIRST           EQU     <ARGUMENT>
LAST            EQU     <ARGUMENT[POINTER]>
SORTED_SIZE     EQU     <ARGUMENT[2*POINTER]>
        push    bp
        mov     bp, sp
        push    si
        push    di
        mov     di, FIRST
@@insert:
        cmp     di, LAST
        je      @@done
        add     di, SORTED_SIZE
        mov     si, di
@@sink: PUSH_POINTER si, FIRST
        sub     si, SORTED_SIZE
        PUSH_POINTER si, FIRST
        CALL_THROUGH ARGUMENT[2*POINTER+2]
        DROP_POINTERS
        test    ax, ax
        jle     @@insert
        mov     cx, SORTED_SIZE
        mov     bx, si
        add     bx, cx
IF FAR_POINTERS
        mov     dx, ds
        mov     ds, FIRST[2]
ENDIF
        cmp     cx, 2
        jne     @@any_size
        mov     ax, [si]
        xchg    ax, [bx]
        mov     [si], ax
@@swapped:
IF FAR_POINTERS
        mov     ds, dx
ENDIF
        cmp     si, FIRST
        jne     @@sink
        jmp     @@insert
@@any_size:
        mov     ax, ds
        mov     es, ax
        xchg    bx, di
        EXCHANGE
        mov     di, bx
        sub     si, SORTED_SIZE
        jmp     @@swapped
@@done: pop     di
        pop     si
        pop     bp
        RETURN

COMPARE_WITH_FIRST MACRO register
        PUSH_POINTER <WORD PTR FIRST>, FIRST
        PUSH_POINTER register, FIRST
        CALL_THROUGH ARGUMENT[2*POINTER+2]
        DROP_POINTERS
        test    ax, ax
ENDM

; SI and DI close in from the two ends. The arguments are like those of the insertion sort.
FUNCTION __partition
        push    bp
        mov     bp, sp
        push    si
        push    di
        mov     si, FIRST
        mov     di, LAST
@@up:   add     si, SORTED_SIZE
@@low:  cmp     si, di
        jae     @@down
        COMPARE_WITH_FIRST si
        jl      @@up
@@down: sub     di, SORTED_SIZE
        cmp     di, si
        jb      @@done
        COMPARE_WITH_FIRST di
        jg      @@down
        cmp     si, di
        jae     @@done
        mov     cx, SORTED_SIZE
        mov     bx, di
        mov     dx, ds
IF FAR_POINTERS
        mov     es, FIRST[2]
        mov     ds, FIRST[2]
ELSE
        mov     es, dx
ENDIF
        EXCHANGE
        mov     ds, dx
        mov     di, bx
        jmp     @@low
@@done: xchg    ax, di
        RESULT_IN FIRST[2]
        pop     di
        pop     si
        pop     bp
        RETURN

; Compares the key with the element that is SI bytes past the base.
PROBE MACRO
        mov     ax, BASE
        add     ax, si
        PUSH_POINTER ax, BASE
        PUSH_POINTER <WORD PTR KEY>, KEY
        CALL_THROUGH ARGUMENT[2*POINTER+4]
        DROP_POINTERS
        test    ax, ax
ENDM

; DI is the count and SI the bytes that so many elements take, halved together to save a multiplication at each step.
FUNCTION bsearch
KEY             EQU     <ARGUMENT>
BASE            EQU     <ARGUMENT[POINTER]>
ELEMENT_SIZE    EQU     <ARGUMENT[2*POINTER+2]>
        push    bp
        mov     bp, sp
        push    si
        push    di
        mov     di, ARGUMENT[2*POINTER]
        mov     si, di
        mov     ax, ELEMENT_SIZE
        shl     si, 1
        cmp     ax, 2
        je      @@next
        mul     di
        xchg    si, ax
@@next: shr     di, 1
        jc      @@odd
        jz      @@absent
        shr     si, 1
        PROBE
        jl      @@next
        jz      @@found
        mov     ax, si                          ; One element fewer lies above the middle than below it.
        sub     si, ELEMENT_SIZE
        add     ax, ELEMENT_SIZE
        add     BASE, ax
        dec     di
        jmp     @@next
@@odd:  sub     si, ELEMENT_SIZE
        shr     si, 1
        PROBE
        jl      @@next
        jz      @@found
        mov     ax, ELEMENT_SIZE
        add     ax, si
        add     BASE, ax
        jmp     @@next
@@found:
        xchg    ax, si
        add     ax, BASE
        RESULT_IN BASE[2]
        jmp     @@done
@@absent:
        RESULT_NULL
@@done: pop     di
        pop     si
        pop     bp
        RETURN

        END
