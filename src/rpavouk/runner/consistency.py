"""Checks that a recipe can be used, and that it is the one with which the folder was begun."""

import dataclasses
import json
from pathlib import Path
from typing import Any

from rpavouk.addresses import hash64
from rpavouk.document import Fate
from rpavouk.errors import CorpusError, InputError
from rpavouk.language import Recogniser
from rpavouk.segment import Segmenter
from rpavouk.settings import Recipe, values_of
from rpavouk.steps import DROP_LISTINGS, STEPS, Step
from rpavouk.store.writer import Store


def checked(recipe: Recipe, recogniser: Recogniser) -> Recipe:
    """The recipe with absolute paths and with the wanted languages spelt as the models spell them."""
    if odd := [path for path in recipe.abbreviations if path.exists() and not path.is_file()]:
        raise InputError(f"{odd[0]} is not a plain file. Each worker reads the abbreviations, so save them in one.")
    Segmenter(recipe.abbreviations)
    return dataclasses.replace(
        recipe,
        languages=tuple(sorted(set(map(recogniser.spelling_of, recipe.languages)))),
        models=recipe.models and recipe.models.resolve(),
        abbreviations=tuple(path.resolve() for path in recipe.abbreviations),
    )


def options_of_recipe(recipe: Recipe) -> dict[str, Any]:
    return values_of(recipe) | {step.name: step.name in recipe.steps for step in STEPS}


def hold_to_recipe(store: Store, recogniser: Recogniser) -> str | None:
    """Returns a note if new pages get more cleaning than those that are stored."""
    recipe = store.recipe
    now = options_of_recipe(recipe) | {
        # A later release's bundle may go on with a corpus; each run's record names the bundle that it used.
        "models": recogniser.fingerprint if recipe.models else None,
        "abbreviations": sorted(map(list_hash, recipe.abbreviations)),
    }
    now = json.loads(json.dumps(now, default=str))  # as it will be read back
    before = store.settings["recipe"]
    added: list[Step] = []
    if before is not None and (store.counts.totals["pages"] or store.counts.fates[Fate.HELD.value]):
        # --clean has grown since the folder was begun, and the same command must still resume it.
        added = [step for step in STEPS if step.in_clean and now[step.name] and step.name not in before]
        before |= {step.name: True for step in added}
        changes = [
            _describe(name, before.get(name)) for name in now if (now[name] or None) != (before.get(name) or None)
        ]
        if changes:
            raise CorpusError(
                f"{store.folder} was begun {' and '.join(changes)}. Going on differently would make the corpus "
                "inconsistent: use the same options, or another folder."
            )
    store.settings["recipe"] = now
    if not added:
        return None
    if DROP_LISTINGS in added:
        from rpavouk.store.old_listings import forget_text_of_listings

        forget_text_of_listings(store)
    return (
        f"An earlier release began {store.folder}. What it holds stays as it is, and new pages are also cleaned by "
        f"{', '.join(f'--{step.flag}' for step in added)}. For one cleaning throughout, use another folder."
    )


def list_hash(path: Path) -> int:
    return hash64(" ".join(path.read_text("utf-8-sig").split()))


def hold_to_layout(store: Store, *, on_cluster: bool) -> None:
    """Refuse to mix runs with and without a cluster, as neither would find the other's queue."""
    if (store.settings["shards"] is not None) != on_cluster and store.counts.totals["pages"]:
        raise CorpusError(
            f"{store.folder} was begun {'without' if on_cluster else 'with'} --cluster, and must go on that way. "
            + ("Use another folder." if on_cluster else "`--cluster local` does it on this machine.")
        )
    if not on_cluster:
        store.settings["shards"] = None


def _describe(name: str, value: object) -> str:
    flag = f"--{name.replace('_', '-')}"
    if name == "models":
        return "with another set of models" if value else "with the bundled models"
    if not value:
        return f"without {flag}"
    if name == "abbreviations":
        return "with other --abbreviations"
    return f"with {flag}" if value is True else f"with {flag} {','.join(value) if isinstance(value, list) else value}"
