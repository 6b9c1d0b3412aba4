# Freestanding: a flat file that runs at offset 0 of any segment, with code and data in that segment.
# To run elsewhere, or to use segment addresses, add the address at which it is loaded, as in "origin: 0x7C00".
format: binary
entry: __start
segments:                               # in address order
  - {name: _TEXT, class: CODE, entry: true, guard: true}
  - {class: "*CODE"}
  - {name: _DATA, class: DATA, guard: true}
  - {name: CONST, class: CONST}
  - {class: "*"}                        # whatever no other entry takes
  - {name: _BSS, class: BSS, align: 2, load: false, symbols: {start: __bss_start}}
  - {class: "*BSS", load: false}
  - {name: _BSSEND, align: 2, load: false, symbols: {start: __bss_end}}
  - {class: STACK, load: false}         # stacks that assembly declares
  - {name: _STACK, align: 2, load: false, optional: true, size: 4K, symbols: {start: __stack_bottom, end: __stack_top}}
groups:
  DGROUP: ["*"]
stack: _STACK
