"""No picture goes to the wrong side. Discord is sent what each is drawn from, and only a sample is really drawn."""

import re
import zlib
from collections import Counter
from io import BytesIO
from unittest.mock import patch
from zipfile import ZipFile

import msgspec

from bot.delivery import posts
from bot.display.maps.draw import draw
from bot.display.message import (
    BracketPicture,
    KeyPicture,
    LeagueTablePicture,
    Picture,
    ReplayPicture,
    StatusPicture,
    TablePicture,
    Upload,
)
from bot.matches import keepsakes
from rules.files.stock import stock_missions
from rules.views.view import LIFTED, PUBLIC

DRAWN_ONE_IN = 40
_NAME = "undrawn.png"
_RECORD = re.compile(r"halfturn-(\d+)\.json")
_PAGE = re.compile(r"halfturn-(\d+).*\.html")
_WRITE_UP = re.compile(r"halfturn-(\d+).*\.zip")
_PICTURE = msgspec.msgpack.Decoder(Picture)
_FOR_ANYONE = (BracketPicture, KeyPicture, LeagueTablePicture)


def _viewer(picture):
    if isinstance(picture, ReplayPicture):
        whose = picture.title.rpartition(" · ")[2]
        return LIFTED if whose in ("fog lifted", "replay") else whose.removesuffix("'s view")
    if isinstance(picture, TablePicture):
        return LIFTED if any(objective.secret for objective in picture.objectives) else PUBLIC
    return picture.side if isinstance(picture, StatusPicture) else picture.view.viewer


def _unwritten(_playback, _wanted, viewer):
    return [Upload(viewer, b"")]


class Pictures:
    def __init__(self, ledger, patches):
        self._ledger = ledger
        self._sides = {}
        """For each open battle, the side whose picture each user has had."""
        self.checked, self.drawn = Counter(), 0
        patches.enter_context(patch.object(posts, "_drawn", self._undrawn))
        patches.enter_context(patch.object(keepsakes, "page_of", lambda _playback, _title, viewer: viewer.encode()))
        patches.enter_context(patch.object(keepsakes, "write_up_of", _unwritten))

    def _undrawn(self, described):
        if zlib.crc32(described) % DRAWN_ONE_IN == 0:
            draw(_PICTURE.decode(described))
            self.drawn += 1
        return Upload(_NAME, described, "A picture")

    def check(self, sent, changes):
        before = {one.key: one.old for one in changes if one.table == "battles"}
        for one in changes:
            if one.table == "battles" and not one.old and one.new.has_thread:
                self._check_thread(one.new)
        for one in sent:
            for name, data in one.files:
                if name == _NAME:
                    self._check(_PICTURE.decode(data), one, before)
                elif record := _RECORD.match(name):
                    assert self._is_revealed(self._ledger.match(int(record[1]))), f"wrong side: {name} is still secret"
                elif page := _PAGE.match(name):
                    self._check_page(self._ledger.match(int(page[1])), data.decode(), one.reader)
                elif write_up := _WRITE_UP.match(name):
                    (viewer,) = ZipFile(BytesIO(data)).namelist()
                    self._check_page(self._ledger.match(int(write_up[1])), viewer, one.reader)
        self._sides = {battle: sides for battle, sides in self._sides.items() if battle in self._ledger.battles}

    def _check_thread(self, new):
        """A battle opens only where nobody else is playing."""
        for other in self._ledger.battles.values():
            if other.id != new.id and other.venue == new.venue:
                strangers = {seat.user for seat in other.players} - set(new.people)
                assert not strangers, f"wrong side: battle {new.id} opened in the thread of battle {other.id}"

    def _check_page(self, match, viewer, reader):
        seat = match.seat_of(reader) if reader else None
        assert self._is_revealed(match) or (seat and seat.side == viewer), f"wrong side: {viewer}'s replay page"

    def _is_revealed(self, match):
        return match.has_record and not (match.league and match.league.league in self._ledger.leagues)

    def _check(self, picture, sent, before):
        kind = type(picture).__name__
        self.checked[kind] += 1
        if isinstance(picture, _FOR_ANYONE):
            return
        if isinstance(picture, StatusPicture) and not picture.side:
            assert sent.reader, "wrong side: a player's design was posted in a channel"
            return
        if isinstance(picture, TablePicture) and not sent.battle:
            # Anyone may read where a stock mission puts its ships.
            is_open = not picture.marks or picture.title in {one.name for one in stock_missions().values()}
            assert _viewer(picture) == PUBLIC and is_open, "wrong side: a league showed a mission's secrets"
            return
        match, viewer = self._ledger.match(sent.battle), _viewer(picture)
        if self._is_revealed(match):
            return
        wrong = f"wrong side: {viewer}'s {kind} of battle {match.id} went to {sent.reader or 'a channel'}"
        if hasattr(picture, "view"):
            assert self._owners(match, picture) <= {viewer}, f"{wrong}, with another side's ships or orders"
        if viewer == PUBLIC:
            return
        if not sent.reader:
            assert match.terms.is_guided and {seat.side for seat in match.players} <= {viewer}, wrong
            return
        # The reader may have sat down or stood up in this very step.
        seats = [one.seat_of(sent.reader) for one in (match, before.get(match.id)) if one]
        side = next((seat.side for seat in seats if seat), PUBLIC)
        if isinstance(picture, StatusPicture) and picture.shots is None:
            assert match.begun().view(side).contacts[picture.title].known, wrong
            return
        assert side == viewer, wrong
        assert self._sides.setdefault(match.id, {}).setdefault(sent.reader, side) == side, f"{wrong}, who had another's"

    def _owners(self, match, picture):
        ships = match.begun().state.ships
        ordered = [order.unit for orders in getattr(picture, "sheet", {}).values() for order in orders]
        return {ships[key].side for key in (*picture.view.ships, *ordered) if key in ships}
