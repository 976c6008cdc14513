"""The task of giving an image exactly one class."""
