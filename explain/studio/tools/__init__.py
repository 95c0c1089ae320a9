"""The screens beside the worksheet editor: house rules, the projector, and each game's own."""
