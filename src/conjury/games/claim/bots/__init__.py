"""Rules of thumb, fitted weights and an endgame solver, for any factions."""
