"""Sheets to answer on screen: how an answer is judged, the page, and the pupil's receipt."""
