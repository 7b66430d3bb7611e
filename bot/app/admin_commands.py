"""Every admin command, by topic."""

from bot.app.admin import (
    design,
    encounter_files,
    encounters,
    help,
    history,
    homebrew,
    house,
    report,
    starting,
)
from bot.app.campaign import asking, campaigns, joining, notes, scenarios
from bot.app.panels import play, turn_buttons
from bot.app.transaction import AdminCommand

ADMIN_COMMANDS_BY_TOPIC: dict[str, list[type[AdminCommand]]] = {
    "Playing": [play.Play, starting.PlaySolo, turn_buttons.Nudge],
    "Encounters": [
        starting.Start,
        encounters.ShowBoard,
        encounters.End,
        encounters.Resume,
        encounters.NameGm,
        encounters.Forget,
        report.ShowLog,
        encounter_files.ExportEncounter,
        encounter_files.ImportEncounter,
        encounter_files.ImportRoster,
    ],
    "Campaigns": [
        campaigns.StartCampaign,
        campaigns.ShowCampaign,
        campaigns.NameCampaignGm,
        campaigns.EraseCampaign,
        joining.UseCampaign,
        joining.LeaveCampaign,
        campaigns.ExportCampaign,
        campaigns.ImportCampaign,
        asking.Ask,
        asking.Answer,
        asking.Results,
        scenarios.SaveScenario,
        scenarios.AddScenario,
        scenarios.ListScenarios,
        scenarios.ExportScenario,
        scenarios.RemoveScenario,
        notes.AddNote,
        notes.StrikeNote,
        notes.Recap,
    ],
    "History": [history.Undo, history.Redo, history.Details, history.OpenSecret, history.Reveal],
    "Homebrew": [
        homebrew.ImportHomebrew,
        homebrew.ExportHomebrew,
        homebrew.SaveHomebrew,
        homebrew.ListHomebrew,
        homebrew.RemoveHomebrew,
        design.Design,
    ],
    "Guide": [help.Help, house.HouseRules, house.MakeStrict],
}


ADMIN_COMMANDS = {
    admin_command.verb: admin_command
    for admin_commands in ADMIN_COMMANDS_BY_TOPIC.values()
    for admin_command in admin_commands
}
HOMEBREW_VERBS = {admin_command.verb for admin_command in ADMIN_COMMANDS_BY_TOPIC["Homebrew"]}
