"""The stored model: one zip of NumPy arrays, with no pickle and nothing of scikit-learn in it."""

import functools
import io
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from whyfit.core.errors import WhyfitError
from whyfit.core.files import replacing
from whyfit.core.task import Array
from whyfit.diagnosis.classifier.boosted import Boosted
from whyfit.diagnosis.classifier.deepfd import DeepFD
from whyfit.diagnosis.classifier.trees import Trees

FORMAT_VERSION = 2
SHIPPED = Path(__file__).with_name("model.npz")


@dataclass(frozen=True, eq=False)
class Model:
    """`provenance` is JSON: the parameters and the code hash that made the corpus and the model.

    `order` predicts which edits repair. Format version 1 has none, and nor has a model from too few repairs.
    """

    deepfd: DeepFD
    boosted: Boosted
    provenance: str
    order: Boosted | None = None


def save_model(model: Model, path: Path) -> None:
    with replacing(path) as temporary, temporary.open("wb") as file:
        np.savez_compressed(file, format_version=FORMAT_VERSION, **_flattened(model, ""))  # type: ignore[arg-type]


@functools.cache
def shipped_model() -> Model:
    return load_model(SHIPPED)


def load_model(source: Path | bytes) -> Model:
    path = source if isinstance(source, Path) else "that was sent"
    try:
        with np.load(source if isinstance(source, Path) else io.BytesIO(source), allow_pickle=False) as stored:
            arrays = dict(stored)
        if (version := int(arrays["format_version"])) > FORMAT_VERSION:
            raise WhyfitError(
                f"the model {path} has format version {version}, but this whyfit reads up to {FORMAT_VERSION}; upgrade"
            )
        trees = {name: _restored(Trees, arrays, f"deepfd.{name}.") for name in ("tree", "forest")}
        deepfd, boosted = _restored(DeepFD, arrays, "deepfd.", **trees), _boosted(arrays, "boosted")
        order = _boosted(arrays, "order") if "order.types" in arrays else None
        return Model(deepfd, boosted, str(arrays["provenance"]), order)
    except FileNotFoundError as error:
        raise WhyfitError(f"the model {path} is missing") from error
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise WhyfitError(f"the model {path} is damaged or is no whyfit model ({type(error).__name__})") from error


def _boosted(arrays: Mapping[str, Array], name: str) -> Boosted:
    trees = tuple(_restored(Trees, arrays, f"{name}.trees.{at}.") for at in range(len(arrays[f"{name}.types"])))
    return _restored(Boosted, arrays, f"{name}.", trees=trees)


def _flattened(value: Any, name: str) -> dict[str, Array]:
    if value is None:
        return {}
    if isinstance(value, np.ndarray | str):
        return {name.removesuffix("."): np.asarray(value)}
    parts = enumerate(value) if isinstance(value, tuple) else vars(value).items()
    return {key: array for part, inner in parts for key, array in _flattened(inner, f"{name}{part}.").items()}


def _restored(kind: Any, arrays: Mapping[str, Array], prefix: str, **given: Any) -> Any:
    return kind(**given, **{each.name: arrays[prefix + each.name] for each in fields(kind) if each.name not in given})
