# Tiny: code, data and stack in one segment, which starts with the PSP.
format: com
entry: __start
relocator: __relocating_start           # runs first if a .COM file has segment addresses
origin: 0x100
segments:                               # in address order
  - {name: _TEXT, class: CODE, entry: true}
  - {class: "*CODE"}
  - {name: _DATA, class: DATA}
  - {name: CONST, class: CONST}
  - {class: "*"}                        # whatever no other entry takes
  - {name: _RELOCATIONS, relocations: true, symbols: {start: __relocations}}
  - {name: _BSS, class: BSS, align: 2, load: false, symbols: {start: __bss_start}}
  - {class: "*BSS", load: false}
  - {name: _BSSEND, align: 2, load: false, symbols: {start: __bss_end}}
  - {class: STACK, load: false}         # stacks that assembly declares
  - name: _STACK
    align: 2
    load: false
    size: 8K
    shrink-to: 4K
    grow-to: 16K
    symbols: {start: __stack_bottom, end: __stack_top}
  - name: _HEAP                         # the rest of DGROUP, if the program uses the near heap
    align: 2
    load: false
    optional: true
    grow-to: 64K
    symbols: {start: __heap_start, end: __heap_end}
  - {name: _DGROUPEND, align: 16, load: false, symbols: {start: __dgroup_end}}
  - {name: _END, align: 16, load: false, symbols: {start: __image_end, footprint: __program_paragraphs}}
groups:
  DGROUP: ["*"]
stack: _STACK
