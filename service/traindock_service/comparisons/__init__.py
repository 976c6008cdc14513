"""Choosing a comparison's rows, judging them, and setting them out. Pure functions."""
