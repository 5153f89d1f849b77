"""What bringing a file into a pad does to it, and how that is taken back."""
