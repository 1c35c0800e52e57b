"""Our own OpenCL kernels, whose sources are in `resources/opencl`."""
