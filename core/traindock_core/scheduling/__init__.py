"""Which job runs where, and every change of a job's status."""
