"""The tagged format."""
