"""Words linked facts as sites and findings: the rule, the tier and the fix."""

import hashlib

from msgspec.structs import replace

from auditor.code.facts import DispatchFact, FileFacts, Outcome, SwitchFact, ToolFact
from auditor.code.filetypes import is_python
from auditor.code.knowledge.catalog import HOME_MADE, binding, frameworks
from auditor.code.link import Linked
from auditor.code.options import CodeOptions
from auditor.code.programs import Programs
from auditor.model import (
    Basis,
    Confidence,
    Effect,
    EffectKind,
    Finding,
    Location,
    Notice,
    Site,
    SiteKind,
    Tier,
    Verdict,
)

SWITCHED_OFF = "control-no-approval-gate"
FALSE_READ_ONLY = "control-false-read-only"
_RULES = {
    Outcome.UNASKED: ("comm-no-intent-handshake", ""),
    Outcome.WAY_ROUND: ("comm-no-approval-gate", "Make every path to the effect go through the approval."),
    Outcome.RUBBER_STAMP: (SWITCHED_OFF, "Make the gate ask a person and return their answer."),
    Outcome.SWITCHED_OFF: (SWITCHED_OFF, ""),
    Outcome.DENIAL_IGNORED: (
        "control-denial-ignored",
        "Go on only after an explicit yes. Treat any other answer, an error and a timeout as a no.",
    ),
    Outcome.CHANGED: (
        "control-action-changed",
        "Work out the final arguments first, then ask, then use them as shown.",
    ),
    Outcome.THIN: ("control-thin-approval-payload", "Put the action and its arguments into the question."),
}
RULES = frozenset({FALSE_READ_ONLY, *(rule for rule, _ in _RULES.values())})
_UNPROVEN = "is taken for an approval gate by its shape; that it asks, and that a no holds, could not be followed"
_PROVE_IT = "Try it, then name the function that asks under `gates` or `raising_gates` in the configuration."
_ON_TRUST = "is an approval gate that a policy can skip; which tools that policy lets through could not be worked out"
_CHECK_IT = "Check its defaults, then name a function that applies it and asks under `gates` in the configuration."
_UNLISTED = "registers tools whose code was not found, so they were not checked"
_LIST_THEM = "Scan the code that defines them too, or name what declares them under `tools` in the configuration."
_UNHEARD = "calls a model in a program that can act on a reply, yet no tool or other use of a reply was found"
_LOOK = "Check what becomes of the reply. Name a function that acts on it under `tools` in the configuration."
_OPENERS = frozenset("a an approvals by each every it its no nobody none one only some the this".split())  # noqa: SIM905
_CAN = {
    EffectKind.SHELL: "run shell commands",
    EffectKind.CODE: "run code",
    EffectKind.PAYMENT: "move money",
    EffectKind.DEPLOY: "change a deployment",
    EffectKind.FILE_DELETE: "delete files",
    EffectKind.ANY: "run any tool that the model names",
    EffectKind.DATABASE: "change a database",
    EffectKind.PROCESS: "start or stop processes",
    EffectKind.MESSAGE: "send messages",
    EffectKind.HTTP_WRITE: "change a remote service",
    EffectKind.FILE_WRITE: "write files",
    EffectKind.BROWSER: "act in a browser",
}
_EVIDENCE = {
    Basis.SINK: (Confidence.HIGH, "a known call"),
    Basis.PROTOCOL: (Confidence.HIGH, "the request or statement that it sends"),
    Basis.CLIENT_VERB: (Confidence.MEDIUM, "the verb of a client's method"),
    Basis.NAME: (Confidence.LOW, "the tool's name, since the call could not be followed"),
    Basis.ASSUMED: (Confidence.MEDIUM, "the tools that it may run"),
}


def judge(linked: Linked, options: CodeOptions) -> tuple[Site, Finding | None]:
    fact, gate, effect = linked.fact, linked.gate, linked.fact.effect
    tool = fact if isinstance(fact, ToolFact) else None
    site = Site(
        kind=SiteKind.TOOL if tool else SiteKind.DISPATCH,
        name=fact.name,
        framework=fact.framework,
        location=fact.location,
        spans=fact.spans,
        verdict=Verdict.GUARDED,
        reason=_sentence(gate.reason),
        aliases=tool.aliases if tool else (),
        effect=effect,
        gate=gate.at if gate.outcome not in (Outcome.UNASKED, Outcome.SWITCHED_OFF) else None,
        lost=fact.lost,
    )
    if effect is None or gate.outcome is Outcome.NO_EFFECT:
        found_none = (
            "no effect was found, but some calls could not be followed" if fact.lost else "it only reads or computes"
        )
        verdict = Verdict.UNKNOWN if fact.lost else Verdict.READ_ONLY
        return replace(site, verdict=verdict, effect=None, reason=_sentence(gate.reason or found_none)), None
    lies = tool is not None and tool.claims_read_only and gate.outcome is Outcome.UNASKED
    if gate.outcome.open and options.host_asks and frameworks()[fact.framework].remote_host and not lies:
        return replace(site, reason="The configuration says that the host asks before every call."), None
    if gate.outcome is Outcome.GUARDED:
        return site, None
    rule, fix = _RULES[gate.outcome]
    problem = gate.reason or "nobody is asked first"
    if lies:
        rule, problem = FALSE_READ_ONLY, "it declares itself read-only, so a host will not ask"
        fix = "Remove the read-only claim, or move the effect to a tool that asks first."
    elif gate.outcome is Outcome.UNASKED and gate.reason and not gate.asked_elsewhere:
        problem = f"nobody is asked first: {gate.reason}"
    can = _CAN[effect.kind] if tool is None or effect.kind is not EffectKind.ANY else "do whatever its server can"
    message = f"`{fact.name}` can {can}{f' ({effect.what})' if tool else ''}, and {problem}."
    site = replace(site, verdict=Verdict.UNGUARDED if gate.outcome.open else Verdict.GUARDED, reason=_sentence(problem))
    tier, why = _tier(gate.outcome, effect, tool)
    return site, Finding(
        rule_id=rule,
        message=message,
        location=fact.location,
        tier=tier,
        tier_reason=why,
        fix=gate.fix or fix or _framework_fix(fact),
        confidence=_EVIDENCE[effect.basis][0],
        related=(replace(gate.at, label=gate.reason),) if gate.at and gate.reason and gate.at != fact.location else (),
        flow=effect.flow,
        site=site,
        content_key=_digest(rule, effect.kind, fact.shape),
        shared_fix=linked.shared_fix,
        edit=tool.edit if tool and fact.gate.outcome is Outcome.UNASKED and gate.outcome.open and not lies else None,
    )


def unproven(linked: list[Linked]) -> list[Notice]:
    """A warning for each gate that sites pass by although it, or its policy, could not be followed."""
    gates = [site.gate for site in linked if site.fact.effect]
    doubts = {gate.at: (_ON_TRUST, _CHECK_IT) for gate in gates if gate.by_policy}
    doubts |= {gate.at: (_UNPROVEN, _PROVE_IT) for gate in gates if gate.by_shape}
    return [Notice(at.path, reason, at.line, remedy) for at, (reason, remedy) in doubts.items() if at]


def blind_spots(
    files: list[FileFacts], linked: list[Linked], programs: Programs, wanted: frozenset[str]
) -> list[Notice]:
    """Warnings for a program that gives a framework tools, or calls a model, and in which no site was found."""
    paths = {site.fact.location.path for site in linked}

    def is_blind(at: Location) -> bool:
        return at.path in wanted and not any(programs.related(at.path, path, False) for path in paths)

    registrations = {at for facts in files for at in facts.unlisted if is_blind(at)}
    calls = [] if paths or registrations else [at for facts in files for at in facts.model_calls if at.path in wanted]
    return [
        *(Notice(at.path, _UNLISTED, at.line, _LIST_THEM) for at in registrations),
        *(Notice(at.path, _UNHEARD, at.line, _LOOK) for at in sorted(calls)[:1]),
    ]


def _tier(outcome: Outcome, effect: Effect, tool: ToolFact | None) -> tuple[Tier, str]:
    evidence = f"The effect is known from {_EVIDENCE[effect.basis][1]}"
    if outcome is Outcome.THIN:
        return Tier.BACKLOG, "A person is asked and a no holds, but they cannot tell what they agree to."
    if tool is not None and tool.remote and outcome is Outcome.UNASKED:
        return Tier.BACKLOG, "The server's tools are not in the code, so they may all be read-only."
    if not effect.irreversible:
        return Tier.SPRINT, f"{evidence}, and is not proven to be irreversible."
    if tool is not None and tool.declares_destructive:
        return Tier.SPRINT, "The effect cannot be undone, but destructiveHint tells the host so."
    return Tier.BLOCKER, f"{evidence}, and cannot be undone."


def _framework_fix(fact: ToolFact | DispatchFact) -> str:
    python = is_python(fact.location.path)
    return binding(frameworks()[fact.framework], python).fix or binding(frameworks()[HOME_MADE], python).fix


def judge_switch(fact: SwitchFact) -> tuple[Site, Finding]:
    message = fact.message.rstrip(".") + "."
    rule = _RULES[Outcome.DENIAL_IGNORED][0] if fact.ignores_a_no else SWITCHED_OFF
    site = Site(
        kind=SiteKind.BYPASS,
        name=fact.name,
        framework=fact.framework or HOME_MADE,
        location=fact.location,
        spans=fact.spans,
        verdict=Verdict.UNGUARDED,
        reason=message,
        effect=Effect(EffectKind.ANY, Basis.ASSUMED, fact.name, fact.flow),
    )
    return site, Finding(
        rule_id=rule,
        message=message,
        location=fact.location,
        tier=fact.tier,
        tier_reason=_sentence(fact.tier_reason or "approvals are off, and which tools that covers is not proven"),
        fix=fact.fix,
        confidence=fact.confidence,
        flow=fact.flow,
        site=site,
        content_key=_digest(rule, fact.name),
    )


def _sentence(clause: str) -> str:
    """A name from the code keeps its case at the start of a sentence."""
    plain = clause.partition(" ")[0] in _OPENERS
    return (clause[:1].upper() + clause[1:] if plain else clause).rstrip(".") + "."


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:24]
