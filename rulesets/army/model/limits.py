"""A ruleset's limits on units and categories, as its file states them."""

from typing import Self

from pydantic import model_validator

from rulesets.army.model.ruleset_tree import Tree, as_text
from rulesets.language import _
from rulesets.values import BadValue, Count, Handwritten, Id, Ids, Positive, Share


class Limit(Handwritten):
    #: What it counts. With neither, the whole army.
    units: Ids = ()
    categories: Ids = ()
    #: Absent: it binds every people.
    people: Id | None = None

    min_models: Count | None = None
    max_models: Count | None = None
    min_squads: Count | None = None
    max_squads: Count | None = None
    #: The four numbers above then hold for each full so many points,
    per_points: Positive | None = None
    #: or for each full so many models of the units or categories `of`,
    per_models: Positive | None = None
    of: Ids = ()
    #: or for each army fielded.
    per_army: bool = False
    #: With `per_points`: so many are allowed in a smaller game too.
    min_allowed: Count = 0

    min_share: Share | None = None
    max_share: Share | None = None
    #: With any model of these units, each of those must be present, and none of those.
    requires: Ids = ()
    excludes: Ids = ()
    #: At most one model of each unit.
    unique: bool = False

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        numbers = (self.min_models, self.max_models, self.min_squads, self.max_squads)
        counts = any(number is not None for number in numbers)
        shares = self.min_share is not None or self.max_share is not None
        scales = [key for key in ("per_points", "per_models", "per_army") if getattr(self, key)]
        if len(scales) > 1:
            raise BadValue(_("Use only one of per_points, per_models and per_army."), scales[1])
        if scales and not counts:
            message = _("“{key}” needs a number of models or squads, such as max_models.")
            raise BadValue(message.format(key=scales[0]), scales[0])
        if bool(self.per_models) != bool(self.of):
            raise ValueError(_("“per_models” and “of” belong together."))
        if self.min_allowed and not (self.per_points and (self.max_models or self.max_squads)):
            message = _("“min_allowed” needs per_points, and max_models or max_squads.")
            raise BadValue(message, "min_allowed")
        if not (counts or shares or self.requires or self.excludes or self.unique):
            raise ValueError(_("This limit limits nothing. Add, for example, max_models."))
        return self

    def tree(self) -> Tree:
        return dict(as_text(self.model_dump(mode="json", exclude_defaults=True)))


class LimitOrRemoval(Limit):
    #: Takes out the limit of the base that says the same.
    removed: bool = False
