"""The classic wrapper classes and their learners."""
