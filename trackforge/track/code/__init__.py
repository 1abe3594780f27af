"""The circuit code: a route as one line of tokens in driving order.

See docs/reference/circuit-code.md.
"""

from trackforge.track.code.laying import lay_codes, track_from_codes
from trackforge.track.code.writing import code_of

__all__ = ["code_of", "lay_codes", "track_from_codes"]
