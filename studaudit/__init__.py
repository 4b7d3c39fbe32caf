"""Audit stud poker hand histories."""
