"""The parts of the site about Kongens gull: its lesson plan, and its chapter of the report."""
