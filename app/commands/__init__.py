"""What each command does. Each returns its exit status, or None for success."""
