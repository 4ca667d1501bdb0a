"""An encounter saves itself in the library as it is built."""

from copy import deepcopy

from mindfray.library.library import Library
from mindfray.store.fights import Store
from mindfray.web.drafts import Draft, Form


class SavedAs(Form):
    """Which encounter of the library a draft is, and as of which of its changes."""

    id: str = ""
    revision: int = 0


def save(store: Store, draft: Draft, saved: SavedAs) -> bool:
    """If another page has changed it meanwhile, this becomes a new one, and that is returned."""
    with store.transaction(write=True):
        item = store.item(saved.id)
        is_there = item is not None and item.kind == "encounter" and item.shelf != "deleted"
        if item and is_there and store.tables(item.id) == draft:
            saved.revision = item.revision
            return False
        is_ours = item is not None and is_there and item.revision == saved.revision
        item = Library(store).save(deepcopy(draft), replacing=saved.id if is_ours else None)
    saved.id, saved.revision = item.id, item.revision
    return is_there and not is_ours
