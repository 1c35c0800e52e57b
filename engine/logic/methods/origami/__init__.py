"""Origami, the analytical model by which hipBLASLt ranks the solutions of a Prediction table."""
