"""The terminal front end: it reads keys and draws what it is given."""
