"""Works out what the columns of an outside table mean, and turns its rows into cases."""
