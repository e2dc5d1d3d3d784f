"""Who may use each address, by its name. A new address fails the walk until it is listed here.

`name` covers every method, and `name:get` overrides it for one.
"""

ADMINS = {"admin"}
EDITORS = ADMINS | {"editor", "edit key"}
REVIEWERS = EDITORS | {"reviewer", "review key"}
MEMBERS = REVIEWERS | {"reader", "read key"}
# These two also let in anyone, where the domain is public.
READERS = MEMBERS | {"public"}
ASKERS = READERS | {"ask key"}
# These treat every caller as anonymous.
PUBLIC_ONLY = {"public"}
SIGNED_IN = {"admin", "editor", "reviewer", "reader", "outsider"}
ANYONE = SIGNED_IN | ASKERS | {"anonymous", "other key"}
EDITORS_ANYWHERE = {"admin", "editor", "outsider"}
# No role is enough: these take a secret of their own, or a setting that is off.
NOBODY = set()

_NAMES = [
    (
        ANYONE,
        """
        home login logout set-language api-docs api-schema conceptnet-credit health live ready
        api-domain-list:get api-solve-riddle openai-models openai-chat riddles-daily
        """,
    ),
    (SIGNED_IN, "account password"),
    (NOBODY, "setup invitation password-reset password-forgot metrics wechat"),
    (PUBLIC_ONLY, "widget widget-script widget-style widget-rating widget-erase"),
    (ASKERS, "api-ask api-rating api-search api-erase"),
    (ASKERS - SIGNED_IN, "openai-model"),
    (
        READERS,
        """
        chat rating conversation-new conversation-erase faq suggest
        documents document passage passage-figure graph entity
        riddles riddles-start riddles-board riddles-nickname riddles-stump
        riddles-round riddles-turn riddles-machine
        api-domain-detail:get api-faq-list api-faq-suggestions
        api-document-list:get api-document-detail:get api-document-passages
        api-passage-detail:get api-passage-figure
        api-triple-list:get api-triple-detail:get api-entity-list:get api-alias-list:get
        """,
    ),
    (MEMBERS, "api-keys api-key-revoke"),
    (
        REVIEWERS,
        """
        bank bank-move bank-move-matching entry entry-add entry-row entry-undo
        inbox topic-resolve topic-candidates graph-candidates graph-decide
        api-entry-list api-entry-detail api-entry-undo api-entry-history api-entry-bulk
        api-inbox-list api-inbox-detail api-inbox-sort api-inbox-answer api-inbox-attach
        api-proposal-list api-proposal-accept api-proposal-reject
        """,
    ),
    (
        EDITORS,
        """
        upload document-fetch document-original document-replace document-supersede
        document-delete export passage-check passage-original passage-correct
        jobs jobs-clear job-cancel job-retry
        bank-generate bank-import bank-export import-columns import-report import-report-file
        entity-merge alias-add alias-delete triple triple-add triple-delete graph-export
        graph-sources graph-import graph-source-delete graph-extract graph-query
        graph-templates graph-learn graph-template graph-written
        facts fact-ignore fact-delete channels
        riddles-manage riddle-add riddle-edit riddles-decide riddles-import riddles-export
        riddles-slips riddles-strike riddles-generate
        log log-export dashboard exchange exchange-keep caution conflicts conflict-dismiss
        checks checks-run checks-import checks-export check check-delete check-progress terms term
        api-export api-channels
        api-document-list api-document-detail api-document-fetch api-document-original
        api-passage-detail api-passage-original api-passage-merge api-passage-disable
        api-passage-enable api-passage-undo
        api-job-list api-job-detail api-job-generate api-job-cancel api-job-retry api-job-clear
        api-job-left-out api-job-columns
        api-fact-list api-fact-detail api-fact-known
        api-triple-list api-triple-detail api-triple-sources api-entity-merge
        api-alias-list api-alias-detail api-proposal-find
        api-template-list api-template-pinned api-template-learn api-query-list api-query-draft
        api-log-list api-log-detail api-log-correct api-log-keep api-dashboard api-caution
        api-check-list api-check-detail api-check-sheet api-check-run-list api-check-run-results
        api-conflict-list api-conflict-detail api-conflict-find api-term api-retention:get
        """,
    ),
    (EDITORS_ANYWHERE, "domain-create api-domain-list site-log site-log-export site-dashboard"),
    (
        ADMINS,
        """
        domain-settings domain-delete members member-remove retention
        people person person-reset invitations invitation-withdraw audit audit-export
        conceptnet conceptnet-cancel
        api-domain-detail api-member-list api-member-detail api-retention
        api-conceptnet api-conceptnet-cancel
        """,
    ),
]
RULES = {name: who for who, names in _NAMES for name in names.split()}


def rule_for(route, method):
    who = RULES.get(f"{route.name}:{method}", RULES.get(route.name))
    if route.is_in_domain:
        return who
    # The site's own riddles share their names with a domain's.
    return ANYONE if who is READERS else ADMINS if who is EDITORS else who
