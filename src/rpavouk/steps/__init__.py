"""The cleaning steps. A step's flag, TOML key, API option, check on resuming and counts follow from its line here."""

from collections.abc import Collection

from rpavouk.document import Fate
from rpavouk.steps import boilerplate, duplicates, junk, languages, personal
from rpavouk.steps.step import Draft, SeenText, Step

__all__ = ["STEPS", "Draft", "SeenText", "Step", "chosen"]

# The order of this list is the order of the work.
STEPS = [
    Step(
        "main-content",
        boilerplate.drop_boilerplate,
        boilerplate.find_template,
        help="Drop menus, footers and the site's template.",
        needs_ratings=True,
    ),
    Step(
        "drop-junk",
        junk.drop_junk,
        help="Drop code, keyword lists and mojibake beyond repair.",
        needs_decoded_text=True,
    ),
    Step(
        "mask-personal", personal.mask_personal, help="Replace e-mail addresses and telephone numbers.", in_clean=False
    ),
    Step("split-languages", languages.split_languages, help="Send each paragraph to its own language's file."),
    Step(
        "dedup",
        compare=duplicates.find_duplicates,
        help="Drop near-duplicate documents and repeated paragraphs.",
        fate=Fate.NEAR_DUPLICATE,
    ),
]


def chosen(names: Collection[str]) -> list[Step]:
    return [step for step in STEPS if step.name in names]
