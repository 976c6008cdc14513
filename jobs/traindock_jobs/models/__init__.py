"""Build, split, load, run and export networks."""
