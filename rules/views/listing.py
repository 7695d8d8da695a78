"""Every kind of fact, for whatever stores one."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from rules.features import declared
from rules.views.fact import BaseFact
from rules.views.facts import CoreFact
from rules.views.map_marks import Facts

if TYPE_CHECKING:
    Fact = BaseFact
else:
    Fact = reduce(or_, [feature.kinds for feature in declared("facts", Facts)], CoreFact)
