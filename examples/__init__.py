"""Games to check with `verify model`, and to copy. docs/guides/your-own-game.md describes them."""
