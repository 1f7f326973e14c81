"""The default learner: a best-first search for the rule that is least likely to fail on other pages."""
