"""The pages of the bank: reviewing, editing, the inbox, API tokens and the public FAQ."""
