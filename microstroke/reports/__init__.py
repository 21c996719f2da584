"""HTML reports, their charts, and the words for figures that they share with the terminal."""
