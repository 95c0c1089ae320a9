"""`verify kongens-gull`."""
