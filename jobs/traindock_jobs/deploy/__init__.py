"""Import, quantize, profile and bundle finished models. Like the trainer, this package is a library."""
