"""The rule booklet of Delkonge."""
