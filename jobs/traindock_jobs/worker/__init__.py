"""The worker: it offers one device, and supervises one child at a time. It never imports torch."""
