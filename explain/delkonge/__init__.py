"""Everything that teaches Delkonge: its pictures, booklet, exercises and practice table."""
