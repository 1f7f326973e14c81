"""Tree-kernel wrappers (Kashima and Koyanagi)."""
