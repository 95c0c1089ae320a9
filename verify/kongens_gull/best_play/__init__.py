"""When should a thief leave? Best play in a round, exact or abstracted."""
