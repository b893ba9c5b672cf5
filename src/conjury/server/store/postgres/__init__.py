"""PostgreSQL, which several servers share. It needs the extra `postgres`."""
