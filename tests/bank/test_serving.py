from apps.bank.serving import bank_folder, bank_index, open_bank
from apps.documents.indexing import catch_up, open_library
from apps.documents.library import index_of
from apps.domains.actions import delete_domain
from tests.samples import LOAN_QUESTION
from worker.tasks import index_entries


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
    reply_to(f"请问{add_entry().question}")
    folder = bank_folder(domain)
    assert folder.exists()
    with django_capture_on_commit_callbacks(execute=True):
        delete_domain(domain)
    assert not folder.exists()


def test_a_recorded_wording_is_found_without_the_index(domain, add_entry, change):
    entry = add_entry("食堂在哪里？", similar=["去哪吃饭"])
    bank = open_bank(domain, open_library(domain))
    assert [found.id for found in bank.worded_as("去哪 吃飯?")] == [entry.pk]
    change(entry, similar=[])
    assert (len(bank.worded_as("食堂在哪里")), bank.worded_as("去哪吃饭")) == (1, [])
    assert not bank_folder(domain).exists()
    change(entry, status="draft")
    assert open_bank(domain, open_library(domain)) is None


def test_a_rewording_finds_each_change_though_the_index_was_seen_to_be_whole(
    domain, add_entry, change, reply_to
):
    entry = add_entry("食堂在哪里？")
    assert [reply_to("食堂在什么地方").entry for _ in range(3)] == [entry.pk] * 3
    change(entry, question="渡船的票价是多少？")
    assert [reply_to("坐渡船一张票多少钱").entry for _ in range(3)] == [entry.pk] * 3
    bank_index(domain).drop()
    assert reply_to("坐渡船一张票多少钱").entry == entry.pk
