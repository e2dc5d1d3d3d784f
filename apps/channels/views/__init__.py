"""The editor's page, the widget, and the endpoints that other programs call."""
