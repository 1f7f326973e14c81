"""The public face of the per-page stages. It is frozen; the records behind it are not."""
