from apps.bank.serving import bank_folder
from apps.documents.indexing import catch_up
from apps.documents.library import index_of
from apps.domains.actions import delete_domain
from tests.samples import LOAN_QUESTION
from worker.bank_tasks import index_entries


def test_the_very_next_asker_gets_what_is_published_and_only_that(add_entry, change, reply_to):
    entry = add_entry(
        answer="九点开门，=1+1 <b>不</b>变。", similar=["啥时候能进馆"], status="draft"
    )
    assert not reply_to(entry.question).answered
    change(entry, status="published")
    assert reply_to("啥时候能进馆？").answer == entry.answer
    change(entry, question="食堂在哪里？", answer="在二楼。")
    assert reply_to("食堂在哪里").answer == "在二楼。"
    change(entry, status="rejected")
    assert not reply_to("食堂在哪里").answered


def test_one_domain_never_serves_anothers_entry(private_domain, add_entry, reply_to):
    add_entry("食堂在哪里？")
    secret = add_entry(to=private_domain)
    assert reply_to(secret.question).entry is None


def test_an_entry_cites_its_evidence(domain, add_document, add_draft, change, reply_to):
    add_document(domain)
    change(add_draft(), status="published", answer="可以借三十日。")
    reply = reply_to(LOAN_QUESTION).as_json()
    assert (reply["answer"], reply["short_answer"]) == ("可以借三十日。", "三十日")
    assert reply["citations"][0]["clause"] == "第三条"


def test_a_drafts_question_widens_search_without_making_an_asker_wait(
    domain, add_document, add_draft, change
):
    def found():
        return [hit.id for hit in index_of(domain).search("宝典", 10) if hit.words]

    add_document(domain)
    draft = add_draft("宝典能拿回家多久？")
    catch_up(domain)
    assert found() == []
    index_entries(domain.pk)
    assert found() == [draft.passage_id]
    change(draft, status="rejected")
    index_entries(domain.pk)
    assert found() == []


def test_the_index_goes_with_its_domain(
    domain, add_entry, reply_to, django_capture_on_commit_callbacks
):
    reply_to(add_entry().question)
    folder = bank_folder(domain)
    assert folder.exists()
    with django_capture_on_commit_callbacks(execute=True):
        delete_domain(domain)
    assert not folder.exists()
