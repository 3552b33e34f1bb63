"""The options that decide what a document becomes. They stay the same for the life of a corpus."""

from dataclasses import dataclass
from pathlib import Path

from rpavouk.document import Level


@dataclass(frozen=True)
class Recipe:
    models: Path | None = None  # None: the bundled ones
    abbreviations: tuple[Path, ...] = ()
    languages: tuple[str, ...] = ()  # the wanted ones; none means all that are known
    lang_tags: Level | None = None
    main_content: bool = False
    split_languages: bool = False
    dedup: bool = False
    drop_junk: bool = False
    mask_personal: bool = False
    keep_tdm_reserved: bool = False
