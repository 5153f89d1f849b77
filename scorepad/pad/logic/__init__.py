"""Pure logic, which knows neither Flask nor the database."""
