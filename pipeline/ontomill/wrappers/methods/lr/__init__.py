"""The LR family of wrappers (Kushmerick)."""
