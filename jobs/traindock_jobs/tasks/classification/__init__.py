"""Give an image exactly one class."""
