"""Who can force a win?"""
