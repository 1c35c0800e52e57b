"""Compares two files or folders by what they mean."""
