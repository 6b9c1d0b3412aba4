# A GEMDOS program. The stack is the end of its BSS, which TOS allocates and clears.
format: prg
entry: __start
segments:                               # in address order
  - {name: .text, input: "*", class: CODE, align: 2, entry: true}
  - {name: .rodata, input: "*", class: CONST, align: 2}
  - {name: .data, input: "*", class: DATA, align: 2}
  - {name: .bss, input: "*", class: BSS, align: 2, load: false, symbols: {start: __bss_start, end: __bss_end}}
  - {name: .stack, align: 2, load: false, size: 64K, symbols: {start: __stack_bottom, end: __stack_top}}
  - {name: .end, align: 2, load: false, symbols: {start: __image_end}}
stack: .stack
