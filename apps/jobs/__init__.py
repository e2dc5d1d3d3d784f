"""Background work that users can watch and cancel."""
