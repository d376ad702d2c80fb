"""The live services: what each is asked, and its replies as rows."""
