"""Tables, the journal and migrations: the only SQL."""
