"""The API, the keeper and the embedded stack. Imports no torch."""
