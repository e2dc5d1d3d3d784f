"""A domain with one of everything, written straight to the database."""

from django.core.files.base import ContentFile
from django.utils import timezone

from apps.bank.actions import edit
from apps.bank.models import Miss
from apps.bank.wording import digest
from apps.documents.models import Figure, Version
from apps.domains.invitations import invite
from apps.domains.models import Invitation
from apps.domains.rights import Right
from apps.graph.actions.triples import save_triples
from apps.graph.models import Candidate
from apps.insights.models import Conflict, Result
from apps.keys.actions import issue_key
from apps.riddles.models import Riddle
from wenqu.graph.triple import Triple

# Unescaped, it would break out of an attribute, a text area or a title.
HOSTILE = "\"'></textarea></title><img src=x id=planted>"
# As long as a nickname may be.
HOSTILE_WORD = '"><i id=planted>'


def furnish(domain, admin, text):
    """Every text begins with `text`. Gives each row's id by the word before it in an address."""
    name = f"{text.replace('/', '')}.md"
    job = domain.jobs.create(kind="ingest", label=name, state="failed", note="Not read.")
    job.left_out_rows.create(place="2", reason="No answer.", text=text)
    passage = _document(domain, name, text)
    entry = edit.add(domain, edit.Change(f"{text}几点开门", text, [text], "published"), admin)
    draft = edit.add(domain, edit.Change(f"{text}几点关门", text, [], "draft"), admin)
    domain.entries.update(passage=passage, evidence=passage.text, document=name)
    exchange = _exchange(domain, name, text)
    topic = domain.topics.create(question=text)
    Miss.objects.create(exchange=exchange, topic=topic)
    issue_key(domain, admin, text, Right.ASK)
    invite(invitation := Invitation(name=text, domain=domain), admin)
    end = "书" * (1 + domain.facts.count())
    return {
        **dict.fromkeys(["documents", "dates"], passage.version.document_id),
        **dict.fromkeys(["jobs", "imports", "progress"], job.pk),
        **dict.fromkeys(["bank", "entries"], draft.pk),
        **dict.fromkeys(["exchanges", "logs"], exchange.pk),
        "passages": passage.pk,
        "inbox": topic.pk,
        "facts": domain.facts.create(start=HOSTILE_WORD, relation="Synonym", end=end).pk,
        "keys": domain.api_keys.latest("pk").pk,
        "members": domain.memberships.values_list("pk", flat=True).first(),
        "invitations": invitation.pk,
        "people": admin.pk,
        **_graph(domain, text),
        **_checks(domain, passage, entry, text),
    }


def add_game(place, player, text):
    """A riddle, and a round of it that has ended."""
    fields = {"status": "published", "origin": "editor", "category": "用品"}
    riddle = Riddle(domain=place, text=text, answer="书本", explanation=text, **fields).settle()
    riddle.save()
    played = player.rounds.create(
        domain=place, mode="choose", score=100, finished_at=timezone.now()
    )
    machine = {"answer": "书本", "sure": True}
    played.turns.create(
        number=1, riddle=riddle, choices=["书本", "雨伞"], is_right=True, machine=machine
    )
    return {"manage": riddle.pk, "rounds": played.pk, "board": player.pk}


def _document(domain, name, text):
    document = domain.documents.create(name=name)
    version = Version(domain=domain, document=document, is_current=True, name=name, size=1)
    version.sha256 = digest(text)
    version.file.save("original.md", ContentFile(text.encode()))
    Figure.objects.create(version=version, number=0, data=b"")
    return version.passages.create(
        position=0, text=f"第一条 {text}", heading=text, clause="第一条", figures=[[0, 8, 8]]
    )


def _exchange(domain, name, text):
    cited = [{"document": name, "clause": "第一条", "text": text}]
    return domain.exchanges.create(
        question=text,
        reply={"answer": text, "answered": True, "short_answer": text, "citations": cited},
        channel="page",
        outcome="answered",
        origin="documents",
        rating="down",
        confidence=0.8,
        milliseconds=300,
    )


def _graph(domain, text):
    save_triples(domain, [Triple(text, text, f"{text}镇"), Triple("林望海", "籍贯", text)])
    domain.candidates.create(evidence=text, **Candidate.fields_for(Triple(text, "职业", text)))
    alias = domain.aliases.create(entity=text, name=f"{text}伯")
    return {"triples": domain.triples.earliest("pk").pk, "aliases": alias.pk}


def _checks(domain, passage, entry, text):
    check = domain.checks.create(question=text, key=digest(text), expected=text)
    trial = domain.trials.create(stamps={}, least_confidence=0.5, finished_at=timezone.now())
    Result.objects.create(
        trial=trial,
        asked=check,
        verdict="wrong",
        answer=text,
        confidence=0.8,
        levels=[[0.5, True, "wrong"]],
    )
    conflict = Conflict.objects.create(domain=domain, key=digest(text))
    for source in ({"passage": passage}, {"entry": entry}):
        conflict.sides.create(place=text, text=text, marks=[[0, 1]], **source)
    return {"checks": check.pk, "check-runs": trial.pk, "conflicts": conflict.pk}
