"""The operator's settings, from the environment or `.env`."""

from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from rules.basics.errors import InputError


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", str_strip_whitespace=True
    )

    discord_token: SecretStr = SecretStr("")
    database_url: str = "sqlite:///data/halfturn.db"


def read_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise InputError(".env is not UTF-8 text. Save it as UTF-8, and try again.") from None
