"""A worker offers one device, and supervises one child process at a time. It never imports torch."""
