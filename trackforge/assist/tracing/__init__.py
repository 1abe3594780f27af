"""The tracing of legal circuits in the shape of a drawn line."""

from trackforge.assist.tracing.choosing import DEFAULT_COUNT, MAX_CIRCUITS, TracedCircuit, trace
from trackforge.assist.tracing.likeness import Similarity
from trackforge.assist.tracing.sizing import SizeLimits, size_limits

__all__ = [
    "DEFAULT_COUNT",
    "MAX_CIRCUITS",
    "Similarity",
    "SizeLimits",
    "TracedCircuit",
    "size_limits",
    "trace",
]
