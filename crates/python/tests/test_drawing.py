import json
import os
import re
import subprocess
import urllib.request
from xml.etree import ElementTree

import khagan
import pytest
from khagan import Game, Variant


@pytest.mark.parametrize("variant", khagan.variants())
def test_a_picture_has_every_piece_and_stands_alone(variant, played):
    game = played(Game(variant), 40)
    svg = game._repr_svg_()
    ids = [it.attrib["id"] for it in ElementTree.fromstring(svg).iterfind(".//*[@id]")]
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()#?([^")]+)', svg)) <= set(ids)
    assert svg.count('<svg width="100"') + svg.count('r="36"') >= len(game.board)


def test_a_picture_turns_and_takes_arrows():
    game = Game("chess")
    arrow = re.compile(r"translate\((\d+ \d+)\) rotate\((\S+)\)")
    assert arrow.findall(game.svg(arrows=[("e2", "e4")])) == [("450 650", "-90.0")]
    assert arrow.findall(game.svg("black", arrows=[("e2", "e4")])) == [
        ("350 150", "90.0")
    ]
    assert game.text("black").splitlines()[0] == " 1  R  N  B  K  Q  B  N  R"
    pairs = [("e7", "e8"), ("d4", "d4"), ("a1", "a2")]
    assert game.svg(arrows=["e7e8q", "P@d4", "a1a2,a2a3"]) == game.svg(arrows=pairs)
    with pytest.raises(khagan.Error, match="expected a move in UCI"):
        game.svg(arrows=["Nf3"])
    with pytest.raises(khagan.Error, match="expected a1 to h8"):
        game.svg(arrows=[("e2", "e9")])


def test_a_file_s_text_stays_text():
    text = """extends = "chess"
title = "</title><script>alert(1)</script>"
pieces.Q.icon = '"/><script/>'"""
    picture = ElementTree.fromstring(Game(Variant.parse("x", text)).svg())
    assert not picture.findall(".//{*}script")
    assert "<script>" in picture.findtext("{*}title", "")


def test_the_artwork_is_the_page_s_own(root, binary, tmp_path):
    """The package builds without Node.js, so it keeps a copy. KHAGAN_UPDATE=1 rewrites that."""
    command = [binary, "serve", "--log", "error", "--listen", "127.0.0.1:0"]
    http = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(
        [*command, "--data", tmp_path], stdout=subprocess.PIPE
    ) as site:
        try:
            assert site.stdout
            url = site.stdout.readline().decode().split()[-1].rstrip("/")
            served = {
                icon: http.open(f"{url}/pieces/{icon}.svg").read().decode()
                for icon in (root / "web/icons.txt").read_text().split()
            }
        finally:
            site.kill()
    kept = root / "crates/python/khagan/pieces.json"
    if os.environ.get("KHAGAN_UPDATE"):
        kept.write_text(json.dumps(served, indent=0) + "\n")
    assert json.loads(kept.read_text()) == served, (
        "KHAGAN_UPDATE=1 rewrites pieces.json"
    )
