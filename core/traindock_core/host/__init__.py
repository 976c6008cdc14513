"""Inspect this machine's cores, disks and addresses."""
