/* The functions of math.h that come in three precisions, by the shape of their parameters. The includer defines a macro
   for each shape; __SPECIAL marks those whose float form cannot be had by way of double. */
__UNARY(acos) __UNARY(asin) __UNARY(atan) __UNARY(cos) __UNARY(sin) __UNARY(tan) __UNARY(cosh) __UNARY(sinh)
__UNARY(tanh) __UNARY(exp) __UNARY(log) __UNARY(log10) __UNARY(sqrt) __UNARY(ceil) __UNARY(fabs) __UNARY(floor)
__BINARY(atan2) __BINARY(pow) __BINARY(fmod)
__WITH(frexp, int *) __WITH(ldexp, int)

#ifdef __USE_C99
__UNARY(acosh) __UNARY(asinh) __UNARY(atanh) __UNARY(exp2) __UNARY(expm1) __UNARY(log1p) __UNARY(log2) __UNARY(logb)
__UNARY(cbrt) __UNARY(erf) __UNARY(erfc) __UNARY(lgamma) __UNARY(tgamma) __UNARY(nearbyint) __UNARY(rint)
__UNARY(round) __UNARY(trunc)
__BINARY(hypot) __BINARY(remainder) __BINARY(copysign) __BINARY(fdim) __BINARY(fmax) __BINARY(fmin)
__WITH(scalbn, int) __WITH(scalbln, long) __SPECIAL(__BINARY, nextafter)
__GIVES(ilogb, int) __GIVES(lrint, long) __GIVES(lround, long) __GIVES(llrint, long long) __GIVES(llround, long long)
#endif

#ifdef __USE_C23
__UNARY(acospi) __UNARY(asinpi) __UNARY(atanpi) __UNARY(cospi) __UNARY(sinpi) __UNARY(tanpi) __UNARY(exp10)
__UNARY(exp10m1) __UNARY(exp2m1) __UNARY(log10p1) __UNARY(logp1) __UNARY(log2p1) __UNARY(rsqrt) __UNARY(roundeven)
__BINARY(atan2pi) __BINARY(powr) __BINARY(fmaximum) __BINARY(fminimum) __BINARY(fmaximum_mag) __BINARY(fminimum_mag)
__BINARY(fmaximum_num) __BINARY(fminimum_num) __BINARY(fmaximum_mag_num) __BINARY(fminimum_mag_num)
__WITH(compoundn, long long) __WITH(pown, long long) __WITH(rootn, long long) __GIVES(llogb, long)
__FROM(fromfp) __FROM(ufromfp) __FROM(fromfpx) __FROM(ufromfpx)
__SPECIAL(__UNARY, nextup) __SPECIAL(__UNARY, nextdown)
#endif

#undef __UNARY
#undef __BINARY
#undef __WITH
#undef __GIVES
#undef __FROM
#undef __SPECIAL
