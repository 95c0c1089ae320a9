"""Division with no game in it: methods and their pictures, misconceptions, and exercise kinds."""
