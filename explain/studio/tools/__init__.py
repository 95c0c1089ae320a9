"""The studio's tools: house rules with their booklets, «Er dette lov?» and the projector."""

from flask import Blueprint

from explain.studio.tools import house_rules, legal, projector

blueprint = Blueprint("tools", __name__)
blueprint.add_url_rule("/husregler", "house_rules", house_rules.show)
blueprint.add_url_rule("/husregler/svar", "answers", house_rules.take_answers)
blueprint.add_url_rule("/hefte/<game>.<form>", "booklet", house_rules.booklet)
blueprint.add_url_rule("/bord/<game>.html", "table", house_rules.table)
blueprint.add_url_rule("/lov", "legal", legal.show)
blueprint.add_url_rule("/prosjektor", "projector", projector.show)
