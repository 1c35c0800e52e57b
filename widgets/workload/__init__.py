"""A workload, alone and beside what serves it."""
