# Freestanding: a flat file that runs at `origin`, with any vector table first.
# For a ROM, give .data the `address` of RAM and `copy: true`; start-up then copies it from __data_stored.
format: binary
entry: __start
origin: 0
segments:                               # in address order
  - {name: .vectors, input: [.vectors, .vectors.*], keep: true}
  - {name: .text, input: "*", class: CODE, align: 2, entry: true}
  - {name: .rodata, input: "*", class: CONST, align: 2}
  - name: .data
    input: "*"
    class: DATA
    align: 2
    symbols: {start: __data_start, end: __data_end, stored: __data_stored}
  - {name: .bss, input: "*", class: BSS, align: 2, load: false, symbols: {start: __bss_start, end: __bss_end}}
  - {name: .stack, align: 2, load: false, size: 4K, symbols: {start: __stack_bottom, end: __stack_top}}
stack: .stack
