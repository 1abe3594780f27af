"""The window. No other package imports Qt."""

import logging

# Without a handler, Python would print warnings until `log_file.start_logging` adds the file.
logging.getLogger(__name__).addHandler(logging.NullHandler())
