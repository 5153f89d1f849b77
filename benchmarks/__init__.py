"""How fast and how light Scorepad is. docs/performance.md gives the method."""
