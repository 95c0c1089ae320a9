"""The teacher's studio: a web page that is served to this machine alone."""
