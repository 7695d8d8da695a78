"""What goes wrong below the service."""

from sqlalchemy.exc import SQLAlchemyError

COULD_NOT_SAVE = (SQLAlchemyError, OSError)
