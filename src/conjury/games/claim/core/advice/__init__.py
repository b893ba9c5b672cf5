"""What bots should know about Claim."""
