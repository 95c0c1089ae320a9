"""The practice pages, as their tests load and read them."""

import json
import re


def data_of(page):
    return json.loads(re.search('id="table-data">(.*?)</script>', page)[1])
