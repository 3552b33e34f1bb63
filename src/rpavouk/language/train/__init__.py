"""Making models from texts, exporting the bundled ones, and measuring accuracy."""
