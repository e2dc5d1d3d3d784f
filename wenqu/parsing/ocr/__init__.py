"""A picture of a page becomes placed text and tables, such as a PDF's text layer gives."""
