"""Question-answer entries: generating, reviewing and serving them."""
