"""What every page stands on: links, security, language and errors. Also the pages of no feature."""
