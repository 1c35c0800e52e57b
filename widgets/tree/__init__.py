"""Lays out and draws trees."""
