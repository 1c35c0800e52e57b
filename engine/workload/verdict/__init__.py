"""What to fix first in a workload: in words, as curves and as a report."""
