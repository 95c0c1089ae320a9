"""What Delkonge shows in the studio: its rule questions, and the screen «Er dette lov?»."""
