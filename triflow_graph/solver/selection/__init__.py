"""The integer programme that picks the legs, beds, meals and sights of one route."""
