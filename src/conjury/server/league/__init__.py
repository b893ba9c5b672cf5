"""The league's rules: what is rated, places, ratings, pairings and standings."""
