import pytest


@pytest.fixture
async def strike(table):
    """The bomber strike in free play, with Susan in the bombers and Warren in their escort."""
    await table.gm("/encounter start scenario:bomber-strike")
    await table.susan("/unit claim unit:Beta")
    await table.warren("/unit claim unit:Alpha")
    return table
