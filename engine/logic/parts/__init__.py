"""The parts of a logic table, whether it was read from YAML or from a compiled library."""
