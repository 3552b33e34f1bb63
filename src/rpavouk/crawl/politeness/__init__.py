"""What may be fetched, and when: robots.txt, delays and backing off."""
