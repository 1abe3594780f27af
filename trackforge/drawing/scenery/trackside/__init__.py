"""All that follows the road and makes it a racing circuit: verges, gravel, pits and stands."""
