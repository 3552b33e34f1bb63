"""The sets of characters that Unicode's general categories do not give."""

import re

# Dropped from the text: controls, the soft hyphen, the zero-width space, direction marks, the word joiner and the byte
# order mark. ZWJ and ZWNJ are spelling, and stay.
INVISIBLE = frozenset(
    map(
        chr,
        [*range(9), *range(0xE, 0x1C), *range(0x7F, 0x85), *range(0x86, 0xA0), 0xAD, 0x61C, 0x200B, 0x200E, 0x200F]
        + [*range(0x202A, 0x202F), *range(0x2060, 0x2065), *range(0x2066, 0x206A), 0xFEFF, 0xFFFE, 0xFFFF],
    )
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
