"""Read labels strictly. A reader is told which file, columns and options to use, and never tries another way."""
