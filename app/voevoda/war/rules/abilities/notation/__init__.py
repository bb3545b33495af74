"""The notation of ability cards, and their zones. `war` carries out their effects."""
