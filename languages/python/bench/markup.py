"""Renders pages of Markdown-like text as HTML with a table of contents, and counts their words."""

from __future__ import annotations

import io
import random
import re
import string
from collections import Counter
from itertools import groupby

PAGES = 1500
SYLLABLES = ["an", "ber", "co", "di", "el", "for", "gra", "in", "lo", "mé", "no", "ter"]
SPANS = {"**": "strong", "_": "em", "`": "code"}
ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
LINK = re.compile(r"\[([^\]]+)\]\(([^)]+)\)")
TAG = re.compile(r"<[^>]*>")

rng = random.Random(77)
VOCABULARY = ["".join(rng.choice(SYLLABLES) for _ in range(1 + n % 3)) for n in range(900)]


def phrase(length: int) -> str:
    styles = ["{0}"] * 14 + ["**{0}**", "_{0}_", "`{0}<T>`", "[{0}](/{0}.html)", "{0},", "{0} &"]
    return " ".join(rng.choice(styles).format(rng.choice(VOCABULARY)) for _ in range(length))


def write_page() -> str:
    blocks = []
    for _ in range(5):
        blocks.append("#" * rng.randrange(1, 4) + " " + phrase(3))
        blocks.append("\n".join(phrase(11).capitalize() + "." for _ in range(rng.randrange(1, 5))))
        template = rng.choice(["- {} {}", "> {} {}", "    {} = {}", "| {} | {} |"])
        blocks.append("\n".join(template.format(phrase(2), phrase(2)) for _ in range(3)))
    return "\n\n".join(blocks)


def inline(text: str) -> str:
    text = LINK.sub(lambda link: f'<a href="{link[2]}">{link[1]}</a>', text.translate(ESCAPES))
    pieces = []
    opened: list[str] = []
    i = 0
    while i < len(text):
        mark = "**" if text.startswith("**", i) else text[i]
        if mark not in SPANS:
            pieces.append(mark)
        elif opened and opened[-1] == mark:
            pieces.append(f"</{SPANS[opened.pop()]}>")
        else:
            opened.append(mark)
            pieces.append(f"<{SPANS[mark]}>")
        i += len(mark)
    return "".join(pieces)


def kind_of(line: str) -> str:
    if not line.strip():
        return "blank"
    return {"#": "heading", "-": "list", ">": "quote", "|": "table", " ": "code"}.get(
        line[0], "text"
    )


def render(page: str) -> str:
    out = io.StringIO()
    contents = ""
    for kind, lines in groupby(page.splitlines(), kind_of):
        if kind == "heading":
            for line in lines:
                hashes, _, title = line.partition(" ")
                slug = "-".join(
                    "".join(filter(str.isalnum, word)) for word in title.lower().split()
                )
                contents += f'<li><a href="#{slug}">{inline(title)}</a></li>\n'
                out.write(f'<h{len(hashes)} id="{slug}">{inline(title)}</h{len(hashes)}>\n')
        elif kind == "list":
            out.write(
                "<ul>\n" + "".join(f"<li>{inline(line[2:])}</li>\n" for line in lines) + "</ul>\n"
            )
        elif kind == "table":
            out.write("<table>\n")
            for line in lines:
                cells = [f"<td>{inline(cell.strip())}</td>" for cell in line.strip("|").split("|")]
                print("<tr>", *cells, "</tr>", file=out)
            out.write("</table>\n")
        elif kind == "code":
            listing = "\n".join(line[4:].translate(ESCAPES) for line in lines)
            out.write(f"<pre>{listing}</pre>\n")
        elif kind != "blank":
            tag = "blockquote" if kind == "quote" else "p"
            text = " ".join(line.removeprefix("> ") for line in lines)
            out.write(f"<{tag}>{inline(text)}</{tag}>\n")
    return f"<nav>{contents}</nav>\n{out.getvalue()}"


def main() -> None:
    words: Counter[str] = Counter()
    length = links = 0
    for _ in range(PAGES):
        html = render(write_page())
        length += len(html)
        links += html.count("<a ")
        words.update(word.strip(string.punctuation).lower() for word in TAG.sub(" ", html).split())
    del words[""]
    print(length, links, len(words), sum(words.values()))
    print(sorted(words.items(), key=lambda item: (-item[1], item[0]))[:5])


main()
