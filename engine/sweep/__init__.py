"""Times many candidates on many shapes, and keeps the results."""
