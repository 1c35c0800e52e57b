"""Times AMD's installed libraries through their own benchmark clients."""
