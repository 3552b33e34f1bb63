"""The answers that may mean that a site refuses us. `crawl.inquiries` decides whether it does."""
