"""A roster on paper, as a web page, and for forums."""
