"""Settings, from the environment or a `.env` file."""

from pathlib import Path
from typing import Annotated, Self

from platformdirs import user_data_path
from pydantic import AfterValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import HostError

ENV_FILE = Path(".env")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="BABCOM_",
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    db: Annotated[Path, AfterValidator(lambda path: Path(path).expanduser())] = Field(
        default_factory=lambda: user_data_path("babcom", appauthor=False) / "babcom.db"
    )
    board_delay: float = Field(default=1.0, ge=0, le=60)
    """Seconds for which changes gather before the board is edited."""
    keep_days: float = Field(default=30, ge=0, le=36_500)
    """How long a server's data is kept after the bot is removed from it, and a safety copy."""
    workers: int = Field(default=2, ge=0, le=32)
    """The processes that do slow work."""

    @classmethod
    def load(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            fault = error.errors()[0]
            raise HostError(f"BABCOM_{fault['loc'][0]}".upper() + f": {fault['msg']}.") from None
        except (OSError, UnicodeError):
            raise HostError("Cannot read .env. It must be readable, and saved as UTF-8.") from None
        except RuntimeError:
            raise HostError("BABCOM_DB: there is no such home folder. Give a full path.") from None
