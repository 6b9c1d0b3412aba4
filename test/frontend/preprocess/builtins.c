// The built-in macros tell where and when, as `#line` and SOURCE_DATE_EPOCH direct.
// RUN: env SOURCE_DATE_EPOCH=86461 %cc -E -P %s | FileCheck %s

#define here __LINE__
__LINE__ here __FILE_NAME__ __COUNTER__ __COUNTER__ __INCLUDE_LEVEL__ __DATE__ __TIME__
// CHECK: 5 5 "builtins.c" 0 1 0 "Jan 2 1970" "00:01:01"
spl\
it __LINE__
// CHECK: split 8
#line 100 "C:\\SRC\\A.C"
__LINE__ __FILE__
// CHECK: 100 "C:\\SRC\\A.C"
# 7 "marker.c" 2
__LINE__ __FILE__
// CHECK: 7 "marker.c"
#define seventy 70
#line seventy
__LINE__ __FILE__
// CHECK: 70 "marker.c"
