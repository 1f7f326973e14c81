"""The methods that find repeated stretches of a page, and what makes ranked lists of them."""
