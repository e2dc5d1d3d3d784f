"""Text as it is compared: normalised, split into terms and sentences."""
