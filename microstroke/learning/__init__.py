"""Pools the registry's confirmed cases with the shipped tables, if that is shown to help."""
