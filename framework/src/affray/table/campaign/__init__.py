"""The roster, and what its characters take from one fight to the next."""
