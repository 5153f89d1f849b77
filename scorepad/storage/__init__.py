"""The tables, their migrations, and the operations on a pad, each one transaction."""
