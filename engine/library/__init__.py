"""Many logic files as one library, and the compiled form that ROCm installs."""
