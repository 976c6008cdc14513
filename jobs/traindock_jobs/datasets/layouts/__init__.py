"""The ways in which a dataset can say which picture shows what."""
