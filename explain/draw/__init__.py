"""Pictures as SVG: cards, gold, people and charts."""
