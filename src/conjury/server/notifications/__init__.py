"""Telling people who are not looking, by Web Push and by e-mail."""
