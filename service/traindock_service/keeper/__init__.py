"""The keeper does what no request or worker is there to do. Two at once are safe."""
