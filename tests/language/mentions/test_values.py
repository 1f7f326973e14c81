import pytest

THURSDAY = "2024-03-07T09:00:00+01:00"


@pytest.mark.parametrize(
    ("language", "sentence", "words", "value", "unit"),
    [
        ("en", "It spilled {} of oil.", "2,000 gallons", 2000, "gallon"),
        ("en", "A {} tank burst.", "1.5-tonne", 1.5, "tonne"),
        ("en", "It held {} of oil.", "half a million barrels", 500_000, "barrel"),
        ("en", "They lost {} of diesel.", "two hundred and fifty litres", 250, "litre"),
        ("en", "They seized {} of flour.", "40 pounds", 40, "pound"),
        ("en", "She ran {} today.", "10km", 10, "kilometre"),
        ("en", "It paid {} in cash.", "$240 million", 240e6, "USD"),
        ("en", "It paid {} in cash.", "£1.2bn", 1.2e9, "GBP"),
        ("en", "It paid {} in cash.", "C$35", 35, "CAD"),
        ("en", "It paid {} in cash.", "3 million euros", 3e6, "EUR"),
        ("de", "Sie zahlte {} dafür.", "3,5 Millionen Euro", 3.5e6, "EUR"),
        ("de", "Es liefen {} aus.", "1.200 Liter", 1200, "litre"),
        ("es", "Pagó {} ayer.", "2 millones de dólares", 2e6, "USD"),
    ],
)
def test_quantities_and_money(read, language, sentence, words, value, unit):
    mention = read(sentence.format(words), language=language)[words]
    assert (mention.form, mention.value, mention.unit) == ("value", value, unit)
    assert mention.kind == ("money" if unit.isupper() else "quantity")


def test_millions_of_people_are_no_length(read):
    assert read("About 5m people voted.").mentions == []


@pytest.mark.parametrize(
    ("sentence", "words", "value"),
    [
        ("She was born on {}.", "4 May 1961", "1961-05-04"),
        ("She was born on {}.", "Sept. 3rd, 1961", "1961-09-03"),
        ("It opened in {}.", "June 2019", "2019-06"),
        ("It was founded in {}.", "1987", "1987"),
        ("It closed on {}.", "2023-11-30", "2023-11-30"),
        ("It closed on {}.", "30/11/2023", "2023-11-30"),
        ("It closed on {}.", "3/4/2023", None),
        ("It closed on {}.", "31 February 2023", None),
        ("It closed {}.", "yesterday", "2024-03-06"),
        ("It closed {}.", "last year", "2023"),
        ("It closed {}.", "three weeks ago", "2024-02-15"),
        ("It closed on {}.", "Monday", "2024-03-04"),
        ("It will close on {}.", "Monday", "2024-03-11"),
        ("It closed on {}.", "December 20", "2023-12-20"),
        ("It will close in {}.", "January", "2025-01"),
        ("In 1961 she moved, and on {} she married.", "May 4", None),
    ],
)
def test_dates(read, sentence, words, value):
    mention = read(sentence.format(words), published=THURSDAY)[words]
    assert (mention.kind, mention.value) == ("date", value)


def test_a_relative_date_has_no_value_without_a_publication_date(read):
    assert read("It closed yesterday.")["yesterday"].value is None


def test_a_span_of_years_is_two_dates(read):
    found = read("Helen Marsh (1961–2004) was a painter.")
    assert (found["1961"].value, found["2004"].value) == ("1961", "2004")


def test_dates_in_other_languages(read):
    assert read("Er kam am 3. März 2021 an.", language="de")["3. März 2021"].value == "2021-03-03"
    assert read("Llegó el 4 de mayo de 2020.", language="es")["4 de mayo de 2020"].value == "2020-05-04"
