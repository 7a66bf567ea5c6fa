"""Maps to hand out: pictures, posters, a web page and a gazetteer."""
