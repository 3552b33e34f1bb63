"""The sets of characters that Unicode's general categories do not give."""

import re

# Dropped from the text: controls, the soft hyphen, the zero-width space, direction marks, the word joiner and the byte
# order mark. ZWJ and ZWNJ are spelling, and stay.
INVISIBLE = re.compile(
    "[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069"
    "\ufeff\ufffe\uffff]"
)
EXTENDER = re.compile("[\u200c\u200d\u180e\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")
UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u31f0-\u9fff\uf900-\ufaff\uff66-\uff9f"
    "\U00020000-\U000323af]"
)
PICTURE = re.compile("[\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]")
QUOTES = "\"'„“”‚‘’«»‹›`"
STOPS = ".!?…‼⁇⁈⁉"
SURE_STOPS = "。！？｡।॥؟۔։።፧။។៕།᱾꯫"
