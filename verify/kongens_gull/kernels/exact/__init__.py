"""The compiled passes that find the exact equilibrium of one round."""
