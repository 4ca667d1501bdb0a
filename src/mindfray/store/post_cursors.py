"""How far each fight has been posted."""

from mindfray.store.database import Database


class PostCursors(Database):
    def unposted(self, fight: str, length: int) -> int:
        """A post's first entry: what is new since the last post, or else the same again."""
        with self.transaction(write=True) as database:
            database.execute(
                "UPDATE fights SET posted_from = posted_to, posted_to = ?"
                " WHERE id = ? AND posted_to < ?",
                (length, fight, length),
            )
            return int(self._read("SELECT posted_from FROM fights WHERE id = ?", fight)[0][0])

    def _rewind_posts(self, fight: str, kept: int) -> None:
        """Whatever takes the place of the entries after the first `kept` has not been posted."""
        with self.transaction(write=True) as database:
            database.execute(
                "UPDATE fights SET posted_from = min(posted_from, ?), posted_to = min(posted_to, ?)"
                " WHERE id = ?",
                (kept, kept, fight),
            )
