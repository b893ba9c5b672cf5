"""Profiles, and the ways in: the passphrase, codes and links."""
