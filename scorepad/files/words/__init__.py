"""Things in words, in the reader's language. It knows neither Flask nor the database."""
