"""`verify delkonge`."""
