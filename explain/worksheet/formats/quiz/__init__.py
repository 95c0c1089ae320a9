"""The formats that learning platforms import: Moodle XML, QTI and Kahoot."""
