"""What an exercise is, and what every kind of exercise builds on."""
