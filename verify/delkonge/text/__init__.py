"""What does the rule text allow? Its clauses as logic, and the verdicts on its questions."""
