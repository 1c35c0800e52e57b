"""The kinds of file that hold a workload. Each is one module, with one line in `registry`."""
