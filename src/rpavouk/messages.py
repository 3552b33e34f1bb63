"""Where messages for the user go. The commands print them; a program may listen to the logger `rpavouk`."""

import logging

LOGGER = logging.getLogger("rpavouk")
LOGGER.addHandler(logging.NullHandler())
