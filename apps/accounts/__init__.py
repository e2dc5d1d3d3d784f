"""Accounts: signing in, passwords, and the admins who look after them."""
