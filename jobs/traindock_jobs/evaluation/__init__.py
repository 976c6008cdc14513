"""Measure models: run inference over a split, compare two models, and find doubtful labels."""
