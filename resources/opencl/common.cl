// The host defines IN and SUM, the types of the inputs and of the sums, and one of TYPE_f32, TYPE_bf16 and so on.

#ifdef TYPE_f64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
// Some compilers define `vload` itself as a macro, which JOIN would expand.
#define LOAD_NOW(width) vload##width
#define LOAD(width) LOAD_NOW(width)
#define STORE_NOW(width) vstore##width
#define STORE(width) STORE_NOW(width)
#define UNROLLED _Pragma("unroll")

// OpenCL has no vectors of one element, so these names make a scalar look like one.
typedef SUM JOIN(SUM, 1);
#define vload1(offset, from) ((from)[offset])
#define vstore1(value, offset, to) ((to)[offset] = (value))
#define vload_half1 vload_half
#define convert_int1 convert_int
#define convert_uint1 convert_uint
#define as_float1 as_float

// Reads `width` inputs as sums.
#define WIDENED(width, from) WIDENED_NOW(width, from)
#if defined(TYPE_f16)
#define WIDENED_NOW(width, from) vload_half##width(0, (global const half *)(from))
#elif defined(TYPE_bf16)
#define WIDENED_NOW(width, from) as_float##width(convert_uint##width(LOAD(width)(0, from)) << 16)
#elif defined(TYPE_i8)
#define WIDENED_NOW(width, from) convert_int##width(LOAD(width)(0, from))
#else
#define WIDENED_NOW(width, from) LOAD(width)(0, from)
#endif
