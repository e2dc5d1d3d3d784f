"""Where uploads are kept. Each storage has a `probe`, which raises `OSError` if it is unusable."""
