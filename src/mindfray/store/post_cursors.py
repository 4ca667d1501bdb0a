"""How far each fight has been posted."""

from mindfray.store.database import Database


class PostCursors(Database):
    def unposted(self, fight: str, length: int) -> int:
        """A post's first entry: what is new since the last post, or else the same again."""
        query = "SELECT posted_from, posted_to FROM fights WHERE id = ?"
        posted_from, posted_to = self._read(query, fight)[0]
        if not (isinstance(posted_from, int) and isinstance(posted_to, int)):
            raise self._damaged(f"the record of what {fight} has posted can't be read")
        return int(posted_to if posted_to < length else posted_from)

    def is_posted(self, fight: str, length: int) -> bool:
        """Whether the first `length` entries have all reached the players."""
        query = "SELECT posted_to >= ? FROM fights WHERE id = ?"
        return bool(self._read(query, length, fight)[0][0])

    def mark_posted(self, fight: str, length: int) -> None:
        """The first `length` entries have reached the players."""
        with self.transaction(write=True) as database:
            database.execute(
                "UPDATE fights SET posted_from = posted_to, posted_to = ?"
                " WHERE id = ? AND posted_to < ?",
                (length, fight, length),
            )

    def _rewind_posts(self, fight: str, kept: int) -> None:
        """Whatever takes the place of the entries after the first `kept` has not been posted."""
        with self.transaction(write=True) as database:
            database.execute(
                "UPDATE fights SET posted_from = min(posted_from, ?), posted_to = min(posted_to, ?)"
                " WHERE id = ?",
                (kept, kept, fight),
            )
