"""Which reports are one event."""
