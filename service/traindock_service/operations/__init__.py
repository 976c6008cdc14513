"""What can be done with the service, apart from how it is asked for. Nothing here knows of HTTP."""
