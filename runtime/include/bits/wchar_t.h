#ifndef __BITS_WCHAR_T_H
#define __BITS_WCHAR_T_H
typedef __WCHAR_TYPE__ wchar_t;
#endif
