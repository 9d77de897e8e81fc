"""Commands, facts, state, access and views. Pure: no clock, randomness, SQL or prose."""
