"""The trainer, as a library: a spec, a dataset on disk and a device in; events and files out."""
