"""Reading a domain's documents, and editing them."""
