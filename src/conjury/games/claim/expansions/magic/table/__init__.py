"""Magic as people see it: words, gestures, markup and art."""
