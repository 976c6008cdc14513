"""HTTP. A route parses, calls one operation, and returns."""
