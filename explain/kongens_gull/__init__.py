"""Everything that teaches Kongens gull: its pictures, booklet, exercises and practice table."""
