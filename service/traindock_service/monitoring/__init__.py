"""Watch what endpoints answer: counts, drift, captured photos, feedback, shadows and retraining."""
