"""Ways of getting around a city, behind the protocol in `domain.travel`."""
