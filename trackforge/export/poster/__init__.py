"""A board on as few sheets of ordinary paper as will hold it, to be cut and glued together."""

from trackforge.export.poster.pages import poster_pages
from trackforge.export.poster.plan import BORDER_BAND, PosterPlan, PosterSheet, plan_poster

__all__ = ["BORDER_BAND", "PosterPlan", "PosterSheet", "plan_poster", "poster_pages"]
