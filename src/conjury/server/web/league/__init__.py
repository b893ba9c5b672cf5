"""The league's pages: open tables, challenges, ratings, histories and tournaments."""
