import pytest

from powargrid_lab.players.lua.hints import for_syntax
from powargrid_lab.players.lua.source import bare_code, tokens
from powargrid_lab.players.scripts import required


@pytest.mark.parametrize(
    ("source", "code"),
    [
        (b"a --[==[ ]] require 'x'\r\n ]==] b", b"a  \n b"),
        (b"a --[[ require 'x' ]] b -- c\rd", b"a   b  \rd"),
        (b"a = '--' b = \"--[[\" c", b'a = "" b = "" c'),
        (b"a = [=[\nrequire 'x' ]] ]=] b", b'a = ""\n b'),
        (b"a = 'one\\\r\nrequire \"x\"' b", b'a = ""\n b'),
        (b"a = 'one\\z\n\n require \"x\"' b", b'a = ""\n\n b'),
        (b"a ---[[ c\nb", b"a  \nb"),
    ],
)
def test_comments_and_strings_end_where_lua_ends_them(source, code):
    assert bare_code(source) == code
    assert required(source + b" require 'y'") == {"y"}


def test_advice_is_drawn_from_code_alone():
    assert "letters a to z" in for_syntax("a.lua:1: syntax error", "local défense = 1".encode())
    assert for_syntax("a.lua:2: syntax error", "--[[\ndéfense != ]] x y".encode()) == "a.lua:2: syntax error"


def test_strings_can_be_kept():
    assert tokens(b"a = '--b' -- c") == [b"a", b"=", b'"--b"']
