"""Events by a learned model: their triggers, roles and factuality, and which mentions are one event."""
