# Small: one segment of code, and one of data and stack.
format: mz
entry: __start
segments:                               # in address order
  - {name: _TEXT, class: CODE, guard: true}
  - {class: "*CODE", guard: true}       # every other code segment, each in its own frame
  - {class: FAR_DATA}
  - {class: "*"}                        # whatever no other entry takes
  - {name: _NULL, class: BEGDATA, align: 16, size: 2}
  - {name: _DATA, class: DATA}
  - {name: CONST, class: CONST}
  - {group: DGROUP}                     # other data that objects put in DGROUP
  - {name: _BSS, class: BSS, align: 2, load: false, symbols: {start: __bss_start}}
  - {class: BSS, group: DGROUP, load: false}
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
  - class: FAR_BSS
    align: 16
    load: false
    symbols: {start: __far_bss_start, end: __far_bss_end, paragraphs: __far_bss_paragraphs}
  - {name: _END, align: 16, load: false, symbols: {start: __image_end, footprint: __program_paragraphs}}
groups:
  DGROUP: [_NULL, _DATA, CONST, _BSS, _BSSEND, _STACK, _HEAP, _DGROUPEND]
stack: _STACK
