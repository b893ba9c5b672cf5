"""The shapes that powers take, each written once, for the boxes and for card files alike."""
