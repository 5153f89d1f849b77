"""The catalogue of each language but English, and the command that keeps them up to date."""
