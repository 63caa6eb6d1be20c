"""What jobs keep on disk: indexes, and the finished shards of a long run."""
