"""Suggested fixes: a search of a card set's numbers for a few edits that make it fairer."""

from conjury.engine.extras import require

require("lab", "The search for fixes", "numpy", "scipy", "matplotlib", smaller="balance")

from conjury.lab.card_numbers import CardNumber, free_numbers  # noqa: E402
from conjury.lab.fixes.suggestion import Edit, Suggestion, suggest_fixes  # noqa: E402

__all__ = ["CardNumber", "Edit", "Suggestion", "free_numbers", "suggest_fixes"]
