"""What users do, an app a topic."""
