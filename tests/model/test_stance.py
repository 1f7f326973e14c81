import pytest

from ontomill.model.records import Factuality, Objection, Stance, Status


@pytest.mark.parametrize("status", Status)
def test_every_released_status_is_written_as_it_was_read(status):
    assert Stance.of(status).status is status


def test_an_objection_leaves_what_the_text_says():
    stance = Stance(Factuality.ASSERTED, has_ended=True).despite(Objection.REJECTED)
    assert (stance.status, stance.has_ended, stance.holds) == (Status.REJECTED, True, False)
