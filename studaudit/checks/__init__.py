"""The checks: one file for each family of finding codes, with each code explained beside it."""
