"""Clients of web services. Nothing here runs unasked."""
