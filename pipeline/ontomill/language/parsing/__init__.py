"""From a text to its tokens, trees and names: spaCy models and CoNLL-U files."""
