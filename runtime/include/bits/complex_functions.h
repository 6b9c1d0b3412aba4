/* The functions of complex.h that take one argument, by their result. The includer defines both macros. */
__COMPLEX(cacos) __COMPLEX(casin) __COMPLEX(catan) __COMPLEX(ccos) __COMPLEX(csin) __COMPLEX(ctan) __COMPLEX(cacosh)
__COMPLEX(casinh) __COMPLEX(catanh) __COMPLEX(ccosh) __COMPLEX(csinh) __COMPLEX(ctanh) __COMPLEX(cexp) __COMPLEX(clog)
__COMPLEX(csqrt) __COMPLEX(conj) __COMPLEX(cproj)
__REAL(cabs) __REAL(carg) __REAL(cimag) __REAL(creal)

#undef __COMPLEX
#undef __REAL
