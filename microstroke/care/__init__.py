"""Measures how quickly patients were scanned and treated, apart from the audit of the odds."""
