"""What operators watch: probes, metrics and the log."""
