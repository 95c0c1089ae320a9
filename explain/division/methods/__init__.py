"""The ways to find a quotient, each as checked steps and a picture computed from the numbers."""
