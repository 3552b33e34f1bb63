"""From a URL to a tokenised UTF-8 corpus per language."""
