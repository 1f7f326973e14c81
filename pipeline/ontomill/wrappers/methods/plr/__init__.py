"""PLR wrappers (Yamada, Ikeda and Hirokawa)."""
