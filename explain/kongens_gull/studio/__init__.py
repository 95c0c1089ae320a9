"""What Kongens gull shows in the studio: its rule questions."""
