"""The pages for browsers. They are static files that call `/v1`, with a session in place of a key."""
