"""One generator of GEMM kernels for every CPU."""
