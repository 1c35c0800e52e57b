"""What every format has in common: shapes, GEMM types, devices, documents, selectors and timings."""
