"""Why a fact holds: its sources and its derivation."""
