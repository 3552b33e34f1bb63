"""Checks that a recipe can be used, and that it is the one with which the folder was begun."""

import dataclasses
from typing import Any

from rpavouk.addresses import hash64
from rpavouk.corpus.store import Store
from rpavouk.errors import CorpusError, InputError
from rpavouk.language import Recogniser
from rpavouk.pipeline.recipe import Recipe
from rpavouk.segment import Segmenter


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


def hold_to_recipe(store: Store, recogniser: Recogniser) -> None:
    recipe = store.recipe
    now: dict[str, Any] = dataclasses.asdict(recipe) | {
        # A later release's bundle may go on with a corpus; each run's record names the bundle that it used.
        "models": recogniser.fingerprint if recipe.models else None,
        "abbreviations": sorted(hash64(" ".join(p.read_text("utf-8-sig").split())) for p in recipe.abbreviations),
        "languages": list(recipe.languages),
    }
    before = store.setting("recipe")
    if before is not None and store.counts["totals"]["pages"]:
        changes = [
            _describe(name, before.get(name)) for name in now if (now[name] or None) != (before.get(name) or None)
        ]
        if changes:
            raise CorpusError(
                f"{store.folder} was begun {' and '.join(changes)}. Going on differently would make the corpus "
                "inconsistent: use the same options, or another folder."
            )
    store.set("recipe", now)


def hold_to_layout(store: Store, *, on_cluster: bool) -> None:
    """A cluster keeps its queue in shards, where a plain run would not find it, and the other way round."""
    if (store.setting("shards") is not None) != on_cluster and store.counts["totals"]["pages"]:
        raise CorpusError(
            f"{store.folder} was begun {'without' if on_cluster else 'with'} --cluster, and must go on that way. "
            + ("Use another folder." if on_cluster else "`--cluster local` does it on this machine.")
        )
    if not on_cluster:
        store.set("shards", None)


def _describe(name: str, value: object) -> str:
    flag = f"--{name.replace('_', '-')}"
    if name == "models":
        return "with another set of models" if value else "with the bundled models"
    if not value:
        return f"without {flag}"
    if name == "abbreviations":
        return "with other --abbreviations"
    return f"with {flag}" if value is True else f"with {flag} {','.join(value) if isinstance(value, list) else value}"
