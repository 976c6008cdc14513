"""Building, cutting, loading, running and exporting networks."""
