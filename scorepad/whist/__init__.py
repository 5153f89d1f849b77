"""The rules of whist, as pure functions on frozen values. Standard library only."""
