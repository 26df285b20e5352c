"""The parts of an offline page about many matches. Each takes plain text, and gives HTML in which it stays text."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from html import escape
from io import BytesIO
from string import Template
from typing import NewType

import pandas as pd
from matplotlib.figure import Figure
from PIL import Image

from powargrid_lab.views import assets
from powargrid_lab.views.figures.picture import SCREEN_DPI

Html = NewType("Html", str)
Point = tuple[str, str, str]  # a headline, some details, and a line of code or ""


def document(title: str, parts: Iterable[Html], stamp: str) -> bytes:
    """The whole page. `stamp` goes in a comment on its first line, by which a program can know its own pages."""
    page = Template(assets.read("report/report.html")).substitute(
        title=escape(title), stamp=escape(stamp), style=assets.read("report/report.css"), body="\n".join(parts)
    )
    return page.encode(errors="replace")


def section(heading: str, *parts: Html) -> Html:
    """One with nothing in it is left out."""
    return Html("\n".join([f"<h2>{escape(heading)}</h2>", *parts]) if any(parts) else "")


def paragraph(text: str) -> Html:
    return Html(f"<p>{escape(text)}</p>")


def aside(text: str) -> Html:
    return Html(f"<p><small>{escape(text)}</small></p>")


def points(listed: Iterable[Point]) -> Html:
    """A numbered list."""
    items = "".join(
        f"<li><strong>{escape(headline)}</strong><br>{escape(details)}"
        f"{code and f'<br><code>{escape(code)}</code>'}</li>"
        for headline, details, code in listed
    )
    return Html(items and f"<ol>{items}</ol>")


def folded(caption: str, *parts: Html, is_open: bool = False) -> Html:
    """Parts that are hidden until their caption is clicked."""
    return Html(f"<details{' open' * is_open}><summary>{escape(caption)}</summary>{''.join(parts)}</details>")


def verbatim(text: str) -> Html:
    return Html(f"<pre>{escape(text)}</pre>")


def table(rows: pd.DataFrame, formats: Mapping[str, str]) -> Html:
    """The index heads each row. `formats` has a format, such as ".0%", for the columns that need one."""
    head = "".join(f"<th>{escape(str(name))}</th>" for name in (rows.index.name or "", *rows.columns))
    lines = []
    for label, *values in rows.itertuples():
        cells = (
            "" if pd.isna(value) else format(value, formats.get(name, ""))
            for name, value in zip(rows.columns, values, strict=True)
        )
        lines.append(f"<tr><th>{escape(str(label))}</th>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>")
    return Html(
        f'<div class="table"><table><thead><tr>{head}</tr></thead><tbody>{"".join(lines)}</tbody></table></div>'
    )


def figures(drawn: Iterable[Figure]) -> Html:
    images = "\n".join(map(_image, drawn))
    return Html(images and f'<div class="figures">{images}</div>')


def _image(figure: Figure) -> str:
    """Twice as many pixels as it is shown with. A palette of 256 colours makes it much smaller."""
    full, small = BytesIO(), BytesIO()
    figure.savefig(full, format="png", dpi=2 * SCREEN_DPI, bbox_inches="tight")
    with Image.open(full) as image:
        image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(small, "png")
        width = image.width // 2
    title = escape(figure.axes[0].get_title("left"))
    return f'<img alt="{title}" width="{width}" src="data:image/png;base64,{b64encode(small.getvalue()).decode()}">'


def replay(caption: str, page: str) -> Html:
    """A match's exported page, folded away until its caption is clicked."""
    frame = f'<iframe title="Replay" allow="fullscreen" srcdoc="{escape(page)}"></iframe>'
    return folded(caption, Html(frame))
