"""What the formats of localisation share: they are read with their offsets, to be changed in place."""
