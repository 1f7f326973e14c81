"""The crawler: polite, bounded, and confined to the hosts that the user named."""
