"""What holds in every game? The rules as Z3 terms, and the claims proved from them."""
