"""The practice table of Kongens gull, as one page that works offline."""
