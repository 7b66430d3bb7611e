"""`/help`, `/rules` and `/house`."""

import re

import pytest

from bot.render.guide.help import TOPICS as HELP_TOPICS
from bot.render.post import tell
from bot.render.text import length
from rules import reference
from rules.basics.house import EFFECTS
from rules.basics.names import fold
from rules.games import RULE_SETS
from rules.reference import Explain

TOPICS = [topic for book in reference.books() for topic in book.topics]
PHONE_COLUMNS = 40


async def test_every_help_page_is_offered_and_private(table):
    assert await table.susan.suggestions("/help", "topic") == list(HELP_TOPICS)
    assert "Just roll" in (await table.susan("/help")).private
    for topic in HELP_TOPICS:
        assert not (await table.susan(f"/help topic:{topic}")).public
    assert "player" in await table.susan.refused("/help topic:zzz")


async def test_help_links_every_command_that_it_names(table):
    await table.restart()
    commands = {command.qualified_name for command in table.env.bot.tree.walk_commands()}
    for topic, page in HELP_TOPICS.items():
        (message,) = (await table.susan(f"/help topic:{topic}")).messages
        links = re.findall(r"</([a-z -]+):[0-9]+>", message.content)
        assert len(links) == page.count("`/"), topic
        assert set(links) <= commands


async def test_the_contents_list_every_topic(table):
    contents = await table.susan("/rules")
    assert not await contents.files()
    assert [topic.name for topic in TOPICS if topic.name not in contents.private] == []


async def test_a_topic_shows_its_origins_its_table_and_the_rule_in_force(table):
    await table.gm("/house rule:critical-margin value:9")
    page = (await table.susan("/rules topic:degrees of success")).private
    assert re.search(r"4–8 +significant\n9\+ +critical", page)
    assert "critical-margin is 9" in page
    page = (await table.susan("/rules topic:task checks")).private
    assert re.search(r"Core game\n- Ability is", page)
    assert re.search(r"Tricky +9\n", page)


async def test_a_topic_is_found_by_a_keyword_a_house_rule_or_its_words(table):
    for typed, name in {
        "percentile": "Dice expressions",
        "typed-dice": "Typed dice",
        "leave no gap": "Hidden units",
    }.items():
        assert (await table.susan(f"/rules topic:{typed}")).private.startswith(name)
    for typed in ("zzzz", "-"):
        assert "No rule mentions" in await table.susan.refused(f"/rules topic:{typed}")


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.name)
def test_a_topic_is_found_by_its_name_and_fits_a_message_and_a_phone(fight, topic):
    (page,) = fight.do(Explain.order(topic.name))
    text = tell(page).text
    assert page.topic == topic
    assert any(topic.statements.values()) or topic.charts
    assert length(text) <= 4096
    charts = "\n".join(text.split("```")[1::2])
    assert [line for line in charts.splitlines() if len(line) > PHONE_COLUMNS] == []


def test_no_two_topics_or_charts_share_a_name_and_every_chart_is_shown():
    assert len({fold(topic.name) for topic in TOPICS}) == len(TOPICS)
    charts = [name for game in RULE_SETS for name in game.charts]
    assert sorted(charts) == sorted({name for topic in TOPICS for name in topic.charts})


async def test_house_rules_are_shown_to_anyone_and_outlast_an_encounter(rescue):
    assert "fire-arc is now 90" in (await rescue.gm("/house rule:Fire Arc value:90")).public
    await rescue.gm("/encounter end")
    await rescue.warren("/encounter start")
    shown = (await rescue.susan("/house")).private
    assert "fire-arc: 90 (or 60)" in shown
    assert all(rule in shown for rule in EFFECTS)


async def test_a_bad_house_rule_gets_the_choices(table):
    for options, advice in {
        "rule:fire-arc value:45": "Try 60 or 90",
        "rule:missile": "missile-damage or missile-life",
        "value:90": "Add the rule option",
    }.items():
        assert advice in await table.gm.refused(f"/house {options}")


async def test_the_reference_names_only_commands_and_house_rules_that_exist(table):
    commands = {f"/{command.qualified_name}" for command in table.env.bot.tree.walk_commands()}
    assert {command for topic in TOPICS for command in topic.commands} - commands == set()
    assert {rule for topic in TOPICS for rule in topic.house_rules} - set(EFFECTS) == set()
