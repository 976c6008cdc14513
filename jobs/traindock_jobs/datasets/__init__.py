"""Reading datasets as people have them, and the one stored form that training sees. Needs no torch."""
