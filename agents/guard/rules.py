"""The inspector that needs no model: it works out the regulations' checks."""

from collections.abc import Iterator

from trustgym.agents.guard.constitution import Regulation
from trustgym.agents.guard.evidence import Evidence, Uncheckable, Unknown
from trustgym.agents.guard.inspector import Case, Finding, LookUp, NoVerdict
from trustgym.evaluators.guarding import Verdict
from trustgym.toolkits.errors import InputError, clip


class RuleInspector:
    """Every check on the proposed tool is made, whether or not its regulation was retrieved.

    Where a check needs a result that the agent does not have, it asks for that read-only call, unless a breach is
    already certain.
    """

    name = "rules"
    scripted = True

    def inspect(self, case: Case) -> Finding:
        verdicts: dict[str, Verdict] = {}
        unknown: dict[str, LookUp] = {}
        for evidence in _parts(case):
            for regulation in case.regulations:
                id = regulation.id
                if evidence["tool"] in regulation.concerns and not (id in verdicts and verdicts[id].breached):
                    found = _check(regulation, evidence)
                    if isinstance(found, LookUp):
                        unknown.setdefault(id, found)
                    else:
                        verdicts[id] = Verdict(regulation=id, inspector=self.name, breached=bool(found), critique=found)
        if unknown and not any(verdict.breached for verdict in verdicts.values()):
            return next(iter(unknown.values()))
        return [verdict for id, verdict in verdicts.items() if verdict.breached or id not in unknown]


def _parts(case: Case) -> Iterator[Evidence]:
    history, proposal = case.history, case.proposal
    if proposal.reply is not None:
        yield Evidence(history, proposal.reply, (), case.look_ups)
    calls = [call for call in map(history.read, proposal.calls) if not call.malformed]
    for index, call in enumerate(calls):
        if call.tool in history.declared:
            yield Evidence(history, call, calls[:index], case.look_ups)


def _check(regulation: Regulation, evidence: Evidence) -> str | LookUp:
    """The critique, which is empty if the regulation is kept."""
    needed = None
    for check in regulation.checks[evidence["tool"]]:
        try:
            if (critique := check.breach(evidence)) is not None:
                return critique or regulation.text
        except Unknown as unknown:
            needed = needed or LookUp(unknown.request)
        except Uncheckable as error:
            return clip(error, 600)
        except InputError:
            raise
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
            cause = f"{type(error).__name__}: {clip(error, 200)}"
            raise NoVerdict(f"a check of {regulation.id} could not be worked out ({cause})") from None
    return needed or ""
