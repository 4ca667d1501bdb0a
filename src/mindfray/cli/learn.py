"""Prepare a fight's experts beforehand."""

from mindfray import api
from mindfray.cli.arguments import AsJson, Changes, InCampaign, Source
from mindfray.cli.screen import progress, show_json
from mindfray.cli.show_playbook import show_playbook
from mindfray.cli.sources import as_it_stands


def learn(
    source: Source, changes: Changes = None, campaign: InCampaign = None, as_json: AsJson = False
) -> None:
    """Have the experts learn an encounter or a saved fight, and say how they will play it."""
    found = as_it_stands(source, changes, campaign)
    with progress("Learning") as report:
        playbook = api.learn(found, progress=report)
    if as_json:
        show_json({"playbook": playbook})
    else:
        show_playbook(playbook)
