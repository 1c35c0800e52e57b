"""The parts of the readers of profiles."""
