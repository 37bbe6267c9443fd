"""The application: decks, the judge, games, the store, the pages and the command line."""
