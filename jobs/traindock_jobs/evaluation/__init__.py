"""Measuring models: inference over a split, comparisons between two, and doubtful labels."""
