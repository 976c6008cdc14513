"""One overview of each thing that a user is building, derived from the other records."""
