/* Which characters make a token depends on the standard.
RUN: %cc -E -P -std=c89 %s | FileCheck %s --match-full-lines --check-prefix=C89
RUN: %cc -E -P -std=gnu17 %s | FileCheck %s --match-full-lines --check-prefix=GNU17
RUN: %cc -E -P -std=c23 %s | FileCheck %s --match-full-lines --check-prefix=C23

C89:      4 / 2
C89-NEXT: "#" expanded "a" 0x1p -expanded 1 '0'expanded
C89-NEXT: % :define digraph 1
C89-NEXT: digraph same

GNU17:      4
GNU17-NEXT: "{{\?\?}}=" u"a" 0x1p-u 1 '0'expanded
GNU17-NEXT: 1 same

C23:      4
C23-NEXT: "{{\?\?}}=" u"a" 0x1p-u 1'0'u
C23-NEXT: 1 same
*/
#define u expanded
#define caf\u00e9 same
4 //**/ 2
"??=" u"a" 0x1p-u 1'0'u
%:define digraph 1
digraph café
