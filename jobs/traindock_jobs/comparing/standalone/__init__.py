"""What also runs in another environment: it must work on Python 3.10, and import nothing else of Traindock."""
