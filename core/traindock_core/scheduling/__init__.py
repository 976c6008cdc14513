"""Decide which job runs on which worker, and make every change to a job's status."""
