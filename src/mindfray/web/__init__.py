"""The web table and its JSON API. See docs/table.md and docs/http.md."""

__all__ = ["serve"]


def serve(host: str = "127.0.0.1", port: int = 8642, open_browser: bool = True) -> None:
    """Run the table until interrupted. Port 0 picks a free one."""
    from mindfray.web import server

    server.run(host, port, open_browser)
