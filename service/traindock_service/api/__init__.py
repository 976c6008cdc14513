"""HTTP. A route parses, reads a record or calls one operation, and returns."""
