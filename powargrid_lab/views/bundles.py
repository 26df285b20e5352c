"""A notebook's output, as IPython takes it from `_repr_mimebundle_`."""

from typing import Any, TypeAlias

ByMimeType: TypeAlias = dict[str, Any]  # each MIME type has its own kind of value
Bundle: TypeAlias = tuple[ByMimeType, ByMimeType]  # the data and the metadata


def with_still(shown: object, live: Bundle, still: Bundle = ({}, {})) -> Bundle:
    """A notebook's output for `shown`: its widget and, for wherever that cannot appear, a picture and its `repr`."""
    (live_data, live_metadata), (picture, size) = live, still
    return live_data | picture | {"text/plain": repr(shown)}, live_metadata | size
