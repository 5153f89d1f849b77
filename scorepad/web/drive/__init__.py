"""The pages of a whist drive: the organiser's, the tables' and the big screen."""
