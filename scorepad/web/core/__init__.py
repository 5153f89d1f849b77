"""What every page stands on: links, security, errors, assets, live checks and language."""
