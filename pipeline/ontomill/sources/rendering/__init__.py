"""Pages as their scripts draw them, in a browser that can reach nothing but through the crawler."""
