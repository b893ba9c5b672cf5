"""Where people want to be notified, and which turns they have been told of."""
