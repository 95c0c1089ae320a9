"""The exercise kinds about Kongens gull."""
