from bot.matches.saved_sets import MOST_SETS
from rules.basics.rule_choice import RuleChoice
from tests.bot.club import answers, said


async def test_a_manager_saves_changes_lists_and_deletes_sets(club):
    manager = club.add_manager()

    async def admin(command, member=manager, /, **options):
        return said(await member.slash(club.channel, f"admin {command}", **options))

    [group] = [one for one in await club.env.bot.tree.fetch_commands() if one.name == "admin"]
    club.guild.set_command_permissions(group.id, {club.ann: True})
    for command, options in (("sets", {}), ("save-set", {"name": "x", "rules": "hr"}), ("delete-set", {"name": "x"})):
        assert "Manage Server" in await admin(command, club.ann, **options)
    assert "has saved no sets" in await admin("sets")
    offers = await manager.autocomplete(club.channel, "admin defaults", "rules", "")
    assert [offer["value"] for offer in offers] == [choice.value for choice in RuleChoice]
    assert "Default rules: Standard Full Thrust (no house rules" in await admin("defaults", rules=offers[-1]["name"])

    name = "**Club** @everyone"
    saved = await manager.slash(club.channel, "admin save-set", name=name, limits="no nova")
    assert f"Saved {name}: Standard Full Thrust; no nova cannons." in said(saved)
    assert "@everyone" not in answers(saved)[0].content
    await club.restart()
    changed = await admin("save-set", name=name.upper(), rules="both")
    assert "High Resolution with sensors; no nova cannons." in changed and "It was: Standard Full Thrust" in changed
    for options, cause in (
        ({"name": name, "limits": "no fun"}, "cannot read"),
        ({"name": name, "limits": "max mass 3"}, "no warship"),
        ({"name": name, "rules": "chess"}, "or a saved set"),
        ({"name": name}, "rules, its limits, or both"),
        ({"name": "Standard", "rules": "hr"}, "already names"),
        ({"name": "x" * 41, "rules": "hr"}, "1 to 40 characters"),
    ):
        assert cause in await admin("save-set", **options)
    assert "is a saved set" in await admin("defaults", rules=name, deadline="none")
    assert (await admin("sets")).splitlines()[:-1] == [f"{name}: High Resolution with sensors; no nova cannons."]

    async with club.services.servers.changing(club.guild.id) as settings:
        assert settings.deadline
        settings.sets *= MOST_SETS
    assert f"{MOST_SETS} sets at most" in await admin("save-set", name="One more", rules="hr")
    [offer, *_] = await manager.autocomplete(club.channel, "admin delete-set", "name", "club")
    assert "Deleted" in await admin("delete-set", name=offer["name"])
    assert "no set called" in await admin("delete-set", name="Another")
    assert "Saved" in await admin("save-set", name="One more", rules="hr")
