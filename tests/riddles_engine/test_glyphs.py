from wenqu.riddles import glyphs


def test_a_character_comes_apart_and_goes_back_together():
    assert glyphs.components("明") == ("日", "月")
    assert "明" in glyphs.made_of("月", "日")


def test_a_radical_counts_as_the_character_that_it_abbreviates():
    assert glyphs.made_of("氵", "可") == glyphs.made_of("水", "可")
    assert "水" in glyphs.parts("河")


def test_parts_of_parts_are_found_only_when_asked_for():
    assert "木" not in glyphs.parts("想")
    assert "木" in glyphs.parts("想", depth=2)


def test_what_is_not_a_character_has_no_parts():
    assert glyphs.components("a") == glyphs.components("") == ()
