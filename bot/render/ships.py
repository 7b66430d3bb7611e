"""A ship's control sheet."""

from bot.render.hulls import rows_line
from bot.render.post import sheet_lines
from bot.render.text import dotted
from rules.basics.refusal import count
from rules.state.ship import ShipSheet


@sheet_lines.register
def _(sheet: ShipSheet) -> list[str]:
    return [
        rows_line(sheet),
        dotted(
            f"Thrust {sheet.thrust}",
            count(sheet.firecons, "firecon"),
            sheet.pdaf and f"{sheet.pdaf} PDAF",
            sheet.adaf and f"{sheet.adaf} ADAF",
        ),
        *(
            dotted(f"{name}: class {tube.missile} missiles", tube.bonus and f"+{tube.bonus} damage")
            for name, tube in sheet.tubes.items()
        ),
    ]
