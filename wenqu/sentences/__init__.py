"""Wording an answer as one sentence, and checking that it says what its evidence says."""
