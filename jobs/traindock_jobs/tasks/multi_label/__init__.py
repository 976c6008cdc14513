"""The task of giving an image any number of labels."""
