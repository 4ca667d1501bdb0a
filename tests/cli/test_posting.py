def test_posts_from_the_terminal(mindfray):
    mindfray("play", "guild-party", "--seed", 1, "--json")
    mindfray("do", "last", "--as", "Hale", "say Stay close.")
    post = "post", "last", "--brief"
    assert "Hale: “Stay close.”" in mindfray(*post, "--peek")
    mindfray("do", "last", "say The door opens.")
    assert "Stay close." in mindfray(*post)
    mindfray("do", "last", "say It shuts.")
    assert "Stay close." not in mindfray(*post)
    assert "Stay close." in mindfray(*post, "--to", "forum")
    assert "Wight (foes): Endurance 50/50" in mindfray(*post, "--for", "Wight")
    assert "Stay close." in mindfray("transcript", "last")


def test_the_bot_says_how_to_get_its_extra(mindfray, monkeypatch):
    monkeypatch.setattr("mindfray.cli.bot.find_spec", lambda name: None)
    monkeypatch.delenv("MINDFRAY_DISCORD_TOKEN", raising=False)
    assert "pip install '.[discord]'" in " ".join(mindfray("discord", code=2).split())
