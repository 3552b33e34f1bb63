"""HTML and XML: paragraphs, links, main content and what a page says of itself."""
