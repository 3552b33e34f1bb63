from rpavouk.segment.learning import learn_list


def test_abbreviations_titles_and_openers_are_learnt():
    texts = [
        "Pak přinesl např. chleba, máslo atd. a odešel.\n" * 3,
        "Pak tam byly hrušky, jablka atd.\n" * 2,
        *(f"Pak promluvil mjr. {name} o počasí\n" for name in ["Novák", "Malý", "Černý", "Veselý", "Horák"]),
    ]

    assert learn_list(texts) == "atd. final\nmjr.\nnapř.\npak opener\n"


def test_a_word_that_mostly_has_no_dot_is_no_abbreviation():
    assert learn_list(["to je les. a to je les. a les roste, protože les je les"]) == ""
