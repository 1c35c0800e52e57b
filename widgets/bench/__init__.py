"""Benchmarks and sweeps."""
