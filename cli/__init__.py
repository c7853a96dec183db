"""The `fourup` command."""
