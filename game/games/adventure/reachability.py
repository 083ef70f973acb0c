"""Whether a script's goals can be got to at all, for the check of a file."""

from brickref.game.games.adventure.script import STUDS, Script, Step
from brickref.game.games.battle.terrain import Body, Terrain


def walled_off(script: Script) -> list[str]:
    """The keys of the steps that need someone to go where no way leads.

    Only scenery that stands from first to last, with no bridge, counts.
    So a step that is named here can never happen.
    """
    removed = {key for step in script.steps.values() for key in step.remove}
    removed |= {site.across for site in script.sites.values() if site.across}
    lasting = (site for key, site in script.sites.items() if script.there_at_first(key) and key not in removed)
    terrain = Terrain((STUDS, STUDS), tuple(site.corners for site in lasting if site.blocks))
    return [key for key, step in script.steps.items() if not _is_open(terrain, script, step)]


def _is_open(terrain: Terrain, script: Script, step: Step) -> bool:
    who = script.roles.get(step.who or "")
    walker = Body(who.at, who.size or 0, who.floats) if who else Body(script.start)

    def can_get_to(key: str) -> bool:
        if site := script.sites.get(key):
            return terrain.can_get_to(walker, Body(site.middle, floats=True))
        role = script.roles.get(key)
        return role is None or role.floats or terrain.can_get_to(walker, Body(role.at, role.size or 0))

    given = any(step.carrying in each.give for each in script.steps.values())
    holders = [key for key, role in script.roles.items() if step.carrying in role.items]
    can_fetch = given or step.carrying not in script.things or not holders or any(map(can_get_to, holders))
    return can_fetch and (step.reach is None or can_get_to(step.reach))
