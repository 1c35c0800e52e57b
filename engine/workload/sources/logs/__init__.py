"""The forms in which hipBLASLt, rocBLAS, their clients and TunableOp write a GEMM down."""
