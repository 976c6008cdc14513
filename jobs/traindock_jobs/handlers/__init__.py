"""Handlers are the functions that child processes run. Each joins a library to the bucket, and none touches Redis."""
