"""How Claim looks and reads, in the browser and the terminal."""
