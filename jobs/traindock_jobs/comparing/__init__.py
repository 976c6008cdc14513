"""Equal work, timed alike, in any framework. One process loads one framework, so nothing here imports another's."""
