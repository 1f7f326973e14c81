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
        ("en", "Some {} of brine escaped.", "12 500 litres", 12_500, "litre"),
        ("en", "On May 4 {} of brine escaped.", "300 litres", 300, "litre"),
        ("en", "It will cost between {} and €6 billion.", "€4", 4e9, "EUR"),
        ("en", "It will cost {}-5m.", "$3", 3e6, "USD"),
        ("en", "Prices run from {} to $2 million.", "$500", 500, "USD"),
        ("en", "It paid {} and $3 million in costs.", "$2", 2, "USD"),
        ("en", "It paid {} in cash.", "$7.5MM", 7.5e6, "USD"),
        ("en", "It paid {} in cash.", "CHF3.4m", 3.4e6, "CHF"),
        ("en", "It paid {} in cash.", "Rs. 45,000", 45_000, "INR"),
        ("en", "The shares fell to {} today.", "87.5p", 0.875, "GBP"),
        ("en", "It earned {} a share.", "40 cents", 0.4, "USD"),
        ("en", "It held {} of oil.", "three quarters of a million barrels", 750_000, "barrel"),
        ("en", "It held {} of oil.", "two and a half million barrels", 2_500_000, "barrel"),
        ("en", "It shipped {} of grain.", "4m tonnes", 4e6, "tonne"),
        ("en", "It shipped {} of milk.", "20k litres", 20_000, "litre"),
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


def test_a_screens_height_is_no_price(read):
    assert read("Films stream at 1080p and 720p.").mentions == []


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
        ("It closed on {}.", "9 February last year", "2023-02-09"),
        ("It closed on the {}.", "2nd of last month", "2024-02-02"),
        ("It was shut from {} to 4 February 2011.", "30 November", "2010-11-30"),
        ("It was shut between {} and June 2011.", "April", "2011-04"),
        ("It was shut on {}-5, 2011.", "May 3", "2011-05-03"),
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
