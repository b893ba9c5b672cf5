"""Lessons, and other tries at a mistake."""
