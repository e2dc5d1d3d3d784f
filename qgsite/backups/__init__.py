"""A site in one zip file: every row of every installed model, and every file that a row names."""
