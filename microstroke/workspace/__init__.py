"""What can be done with the data folder. Every front end calls these, from any thread."""
