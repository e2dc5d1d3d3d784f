"""A WeChat official account: its signed messages, and replying to them in time."""
