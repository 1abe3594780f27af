"""Where a build reads, works and leaves its result."""

import sys
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent.parent
LICENCES = PACKAGING / "licences"
ROOT = PACKAGING.parent
WORK = ROOT / "build" / f"bundle-{sys.platform}"
FROZEN = WORK / "frozen"
NOTICES = WORK / "THIRD-PARTY-NOTICES.txt"
DIST = ROOT / "dist"
