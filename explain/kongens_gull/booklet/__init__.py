"""The rule booklet of Kongens gull."""
