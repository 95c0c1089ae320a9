"""The practice table of Delkonge, as one page that works offline."""
