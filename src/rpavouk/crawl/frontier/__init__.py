"""What to fetch next: the queue, the scope, steering and traps."""
