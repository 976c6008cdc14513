"""Choose a comparison's rows, judge their results, and format them. These functions have no side effects."""
