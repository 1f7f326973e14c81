"""SoftMealy wrappers (Hsu and Dung)."""
