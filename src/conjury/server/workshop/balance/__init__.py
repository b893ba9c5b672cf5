"""Measuring a set and searching it for fixes, in the background. Each of those is a run."""
