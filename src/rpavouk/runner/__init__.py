"""What crawling and building share: worker processes, checkpoints, limits and progress."""
