"""What runs in the peers' own environment. `benchmarks.speed.peer` calls it."""
