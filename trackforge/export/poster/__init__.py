"""A board on as few sheets of ordinary paper as will hold it, to be cut and glued together."""

from trackforge.export.poster.pages import poster_pages
from trackforge.export.poster.plan import BAND, PosterPlan, Sheet, plan_poster

__all__ = ["BAND", "PosterPlan", "Sheet", "plan_poster", "poster_pages"]
