"""The trainer is a library: it takes a spec, a dataset on disk and a device, and produces events and files."""
