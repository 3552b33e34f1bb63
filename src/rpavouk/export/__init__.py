"""Writers for the formats of other tools, one file per format."""
