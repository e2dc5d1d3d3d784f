import errno
import re
from pathlib import Path

from tests.installation import MANAGE
from tests.samples import LENDING_RULES, LOAN_ANSWER, LOAN_QUESTION
from tests.servers.visitor import eventually, rules

ON_SMALL_DISK = 'mkdir "$WENQU_DATA" && mount -t tmpfs -o size=32m none "$WENQU_DATA" && exec "$@"'


def fill(path):
    try:
        with path.open("ab") as file:
            file.write(bytes(2**25))
    except OSError as error:
        return error.errno == errno.ENOSPC
    return False


def test_a_full_disk_is_named_and_loses_nothing(run_site, unshare):
    with run_site(manage=[*unshare, "--mount", "sh", "-c", ON_SMALL_DISK, "sh", *MANAGE]) as site:
        data = Path(f"/proc/{site.process.pid}/root{site.installation.data}")
        domain = site.admin.new_domain()
        domain.add("借阅.md", LENDING_RULES)

        assert fill(data / "filler")
        # Larger than any space that the site may have freed since.
        refusal = domain.send_file("港务.md", rules(300) + "\n" * 2**23)
        assert refusal.status == 503
        assert "disk is full" in refusal.json["detail"]
        assert len(list(data.glob("uploads/*/*"))) == 1
        (data / "filler").unlink()

        job, told = domain.upload("港务.md", rules(300)), len(site.log.read_text())
        complaint = re.compile("will run again|Left for later")
        eventually(lambda: fill(data / "filler") and complaint.search(site.log.read_text(), told))
        (data / "filler").unlink()
        domain.finish(job)
        assert [row["passages"] for row in domain.listed("documents")] == [4, 300]
        assert LOAN_ANSWER in domain.answer(LOAN_QUESTION)
