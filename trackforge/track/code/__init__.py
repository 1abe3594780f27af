"""The circuit code: a track as one line of tokens in driving order."""

from trackforge.track.code.laying import lay_codes, track_from_codes
from trackforge.track.code.writing import code_of, write_code

__all__ = ["code_of", "lay_codes", "track_from_codes", "write_code"]
