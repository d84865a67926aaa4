"""Checks the public library against its snapshot. With --write, it makes a new snapshot.

It reads the pages of `cargo doc`, since those are what the library promises.
"""

import difflib
import html
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

SNAPSHOT = Path("tests/data/library.txt")
PAGES = Path(os.environ.get("CARGO_TARGET_DIR", "target"), "doc", "penwalk")
# What a signature may name without a link to its page.
FOREIGN = {"Self", "Item", "Kind", "Frame", "Point2D", "Box2D", "Transform2D", "PageFrame"}


def plain(markup: str) -> str:
    markup = re.sub(r"<summary.*?</summary>", "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup.replace("<div", " <div"))).split())


def described(page: Path, unexported: set[str]) -> Iterator[str]:
    text = re.split(r'<h2 id="(?:synthetic|blanket)-implementations"', page.read_text())[0]
    own, _, traits = text.partition('<h2 id="trait-implementations"')
    yield "::".join([*page.relative_to(PAGES).parts[:-1], page.stem.partition(".")[2]])
    declarations = re.findall(r'<pre class="rust item-decl">(.*?)</pre>', own, re.DOTALL)
    methods = re.findall(r'<h4 class="code-header">(.*?)</h4>', own, re.DOTALL)
    yield from (f"    {plain(markup)}" for markup in declarations + sorted(methods, key=plain))
    for markup in methods + re.findall(r'class="structfield.*?<code>(.*?)</code>', own, re.DOTALL):
        unlinked = plain(re.sub(r"<a .*?</a>", "", markup))
        unexported.update(re.findall(r"\b[A-Z][a-z]\w+", unlinked))
    headers = re.findall(r'<h3 class="code-header">(.*?)</h3>', traits, re.DOTALL)
    names = {re.sub(r"^impl(<.*?>)? | for .*", "", plain(header)) for header in headers}
    if names := names - {"StructuralPartialEq"}:
        yield f"    is {', '.join(sorted(names))}"


def main() -> None:
    command = ["cargo", "doc", "--quiet", "--no-deps", "--lib", "--package", "penwalk"]
    subprocess.run(command, check=True, env=os.environ | {"RUSTDOCFLAGS": "-D warnings"})
    pages = sorted(page for page in PAGES.rglob("*.*.html") if "item-decl" in page.read_text())
    unexported: set[str] = set()
    made = [line for page in pages for line in described(page, unexported)]
    if unexported := unexported - FOREIGN - {page.stem.partition(".")[2] for page in pages}:
        sys.exit(f"The library's signatures name what it does not export: {sorted(unexported)}")
    if sys.argv[1:] == ["--write"]:
        SNAPSHOT.write_text("\n".join(made) + "\n")
    if changes := list(difflib.unified_diff(SNAPSHOT.read_text().splitlines(), made, lineterm="")):
        sys.exit("\n".join([*changes, f"If that is meant, run python3 {sys.argv[0]} --write"]))
    print(f"The library's {len(pages)} items are as its snapshot has them.")


if __name__ == "__main__":
    main()
