"""A hand is the same hand however its names were decoded."""

import io
from hashlib import blake2b

import pytest
from old_stores import take_back
from sample_histories import HISTORIES

from foldline.history.store import Store
from foldline.study.leaks.hands import read_hands
from foldline.study.leaks.importing import import_hands


@pytest.fixture
def db(tmp_path):
    return tmp_path / "hands.db"


def upload(text, encoding):
    return "file", io.BytesIO(text.encode(encoding))


def stored(db):
    with Store.open(db) as store:
        [hand] = store.hands()
        return hand, {tally.keys["player"] for tally in store.tally(["player"])}


def store_of_version_two(db, text):
    import_hands(text=text, db=db)
    take_back(db, 2)


# Release 0.1.0 took only a whole word of three Russian letters or more as cp1251.
@pytest.mark.parametrize(("name", "as_stored"), [("Ян", "ßí"), ("xДмитрий", "xÄìèòðèé"), ("Алёна", "Алёна")])
@pytest.mark.parametrize("site", HISTORIES)
def test_an_old_store_knows_the_hand_in_every_decoding(db, site, name, as_stored):
    text = HISTORIES[site].replace("Zoë", name).replace("€", "$")
    store_of_version_two(db, text.replace(name, as_stored))
    for saved, given in [("cp1251", None), ("utf-8", None), ("cp1251", "cp1252"), ("cp1251", "cp1251")]:
        again = import_hands(upload(text, saved), encoding=given, db=db)
        assert (again.imported, again.duplicates, again.stored) == (0, 1, 1)


def test_a_given_encoding_corrects_the_stored_name_and_the_key_stays(db):
    text = HISTORIES["pokerstars"].replace("Cy", "Ян").replace("Zoë", "Zoe")
    misread = text.replace("Ян", "ßí")
    key = blake2b(" ".join(["pokerstars", *misread.split()]).encode(), digest_size=16).hexdigest()[:12]
    store_of_version_two(db, misread)
    import_hands(upload(text, "cp1251"), encoding="cp1251", db=db)
    import_hands(text=misread, db=db)
    assert import_hands(rebuild=True, db=db).stored == 1
    hand, defenders = stored(db)
    assert (hand.key, hand.text, defenders) == (key, text.strip(), {"Bob", "Ян"})


def test_two_decodings_in_one_import_are_one_hand(db):
    text = HISTORIES["pokerstars"]
    result = import_hands(text=text + text.replace("Zoë", "Zoл"), db=db)
    assert (result.imported, result.duplicates) == (1, 1)


def test_hands_with_no_id_may_differ_in_a_name_alone(db):
    walk = (
        "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nstarting_stacks = [9, 9]\n"
        "actions = ['p2 f']\nplayers = ['{}', 'Bob']\n"
    )
    assert import_hands(text="".join(map(walk.format, ["Иван", "Пётр", "Èâàí"])), db=db).imported == 2


def test_an_encoding_is_for_files_and_one_that_does_not_fit_skips_the_file():
    text = HISTORIES["pokerstars"]
    assert "Zoë" in read_hands(text=text, encoding="cp1251").hands[0].players.values()
    [skip] = read_hands(upload(text, "cp1252"), encoding="utf-8").skipped
    assert skip.reason == "The text is not in utf-8."
