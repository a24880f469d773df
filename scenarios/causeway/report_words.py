"""How the after-action report words some of Causeway's log entries."""

from companion.engine.rules import Rules

rules = Rules()
rules.retellings |= {
    r"(.+): Smoke is used.*": r"\1 fires smoke.",
    r"120mm barrage is in effect.*": "The Germans call down their 120mm barrage.",
    r"120mm barrage has ended\.": "The barrage lifts.",
    r"US call for reinforcements\. No one comes\.": "The Americans call for reinforcements, in vain.",
    r"US call for reinforcements\. It is answered\.": "The Americans' call for reinforcements is answered.",
    r"German call for reinforcements\. No one comes\.": "The Germans call for reinforcements, in vain.",
    r"German call for reinforcements\. It is answered\.": "The Germans' call for reinforcements is answered.",
    r"(.+) comes on (.*in turn \d+) \(Maneuver\)\.": r"\1 is due \2.",
    r"([^:]+): (suppressed|disordered)\.": r"\1 is \2.",
    r"([^:]+): good order\.": r"\1 is back in good order.",
}
