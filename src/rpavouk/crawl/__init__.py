"""A crawl: what to fetch next, when it may be fetched, and what follows from each response."""
