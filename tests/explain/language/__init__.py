from explain.resources import TEMPLATES


def text_files(language):
    folder = TEMPLATES / "text" / language
    return sorted(p.relative_to(folder).with_suffix("").as_posix() for p in folder.rglob("*.toml"))
