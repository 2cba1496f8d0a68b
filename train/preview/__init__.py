"""Pictures of whole levels."""
