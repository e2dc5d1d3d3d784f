"""PDF. It stores only placed characters, so the rest is rebuilt from geometry."""
