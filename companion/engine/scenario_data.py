"""The types of a scenario's data, as it is once `scenario_files` has loaded it and filled in every default.

Each class describes the class of the same name, less "Data", in `scenario_files/schema`, which says what the
keys mean. They are plain dicts at run time, because games store them as JSON and Python rules subscript them.
"""

from typing import Any, Literal, TypedDict

Audience = list[str] | None  # The seats that may see something besides the referee. None is everyone.
Span = list[int]  # The lowest and the highest number of a range.
ByTurn = int | dict[str, int]  # One number, or a number for each range of turns, such as {"1-3": 5, "4+": 2}.
ValueKind = Literal["toggle", "whole", "choice", "several", "text", "turns"]


class ConditionData(TypedDict):
    turns: Span | None
    marked: str | None
    side: str | None
    flag: list[str]
    unless: list[str]
    equals: dict[str, Any]
    at_least: dict[str, int]
    at_most: dict[str, int]
    formula: str | None


# Sides, the sequence of play, and what the players are told


class SideData(TypedDict):
    id: str
    name: str


class SeatData(SideData):
    side: str


class MarkedTurnsData(TypedDict):
    id: str
    label: str
    otherwise: str
    turns: str
    option: str | None


class ChecklistItemData(TypedDict):
    id: str
    text: str
    when: ConditionData | None


class StepData(TypedDict):
    id: str
    title: str
    text: str
    side: str | None
    checklist: list[ChecklistItemData]
    when: ConditionData | None
    optional: bool
    button: str | None
    panels: list[str]
    tasks: list[str]


class ReminderData(TypedDict):
    title: str
    text: str
    steps: list[str]
    when: ConditionData | None
    audience: Audience


class PageData(TypedDict):
    id: str
    title: str
    text: str
    panels: list[str]


class SectionData(TypedDict):
    title: str
    lines: list[str]
    on_sheet: bool


class BriefingData(TypedDict):
    title: str
    audience: Audience
    text: str
    sections: list[SectionData]


class RulingData(TypedDict):
    kind: Literal["ruling", "assumed", "house rule"]
    title: str
    text: str
    options: list[str]


# Options, flags, counters and secrets


class ValueData(TypedDict):
    id: str
    label: str
    kind: ValueKind
    default: Any  # Its type depends on `kind`.
    choices: list[str]
    least: int
    most: int


class OptionData(ValueData):
    asked: bool
    at_start: bool


class SecretData(ValueData):
    audience: list[str]
    step: str | None


class TrackedData(TypedDict):
    """The keys that flags and counters share."""

    id: str
    label: str
    audience: Audience
    asked: bool
    steps: list[str]
    when: ConditionData | None
    group: str | None


class FlagData(TrackedData):
    choices: list[str]
    default: bool | str
    kind: Literal["toggle", "choice"]


class CounterData(TrackedData):
    default: int
    least: int
    most: int
    formula: str | None
    losses_of: str | None
    points_of: str | None
    kind: Literal["whole"]


AnyValueData = ValueData | FlagData | CounterData  # Options and secrets are kinds of ValueData.


# Forces


class SignData(TypedDict):
    id: str
    label: str
    sign: str


class TraitData(SignData):
    side: str | None


class ElementTraitData(TraitData):
    shown: bool
    asked: bool


class UnitNumberData(TypedDict):
    id: str
    label: str
    default: int | None  # With None, only the elements that give it have it.
    least: int
    most: int
    per_stand: bool
    lost_when: str | None
    hidden: bool
    asked: bool


class StandsData(TypedDict):
    name: str
    count: int
    marks: list[str]
    numbered: bool


class ElementData(TypedDict):
    id: str
    name: str
    side: str
    stands: list[StandsData]
    note: str
    traits: list[str]
    numbers: dict[str, int]
    reinforcement: bool
    pool: str | None
    size: str | None
    least: int
    placeholder: bool


class RosterData(TypedDict):
    elements: list[ElementData]
    stand: str
    plural: str
    statuses: list[SignData]
    marks: list[SignData]
    traits: list[ElementTraitData]
    numbers: list[UnitNumberData]
    pools: list[TraitData]
    hidden_in_setup: bool
    editable: bool
    stand_actions: list[SignData]


class ArrivalRollData(TypedDict):
    succeeds_from: int | str
    sides: int
    dice: int | str
    more_each_turn: int


class RequirementData(TypedDict):
    when: ConditionData | None
    otherwise: str


class ArrivalData(TypedDict):
    id: str
    label: str
    text: str
    elements: list[str]
    who: str | None
    pool: str | None
    step: str
    when: ConditionData | None
    needs: ByTurn | str | None
    up_to: ByTurn | str | None
    dice: str
    each: bool
    each_turn: int | str | None
    roll: ArrivalRollData | None
    call: bool
    side: str | None
    requires: list[RequirementData]
    order: list[str]
    other: str
    delay: int | str
    enters_in: str | None
    entry: str
    entries: list[str]
    spread: bool
    entry_table: str | None
    reminder: str
    remind_in: str | None


# Tables, cups and events, and what they change


class EffectData(TypedDict):
    flag: str | None
    counter: str | None
    loses: str | None
    arrives: str | None
    joins: str | None
    element: ElementData | None
    roll: str | None
    draw: str | None
    cup: str | None
    refill: str | None
    score: str | None
    use: str | None
    ends: str | None
    asset: str | None
    text: str
    each_unit: str | None
    one_unit: str | None
    each_stand: str | None
    one_stand: str | None
    chosen_stand: str | None
    add: dict[str, int | str]
    set: dict[str, int | str]
    gains: list[str]
    clears: list[str]
    status: str | None
    losses: int | str
    by: int | str  # A number, or a formula such as "-D6".
    to: Any
    stands: list[StandsData]
    column: str | None
    kind: str | None
    result: str | None
    when: ConditionData | None


class RowData(TypedDict):
    range: Span
    text: str
    cells: list[str]
    then: list[EffectData]
    gives: dict[str, Any]


class OwnDieData(TypedDict):
    id: str
    label: str
    faces: list[str]


class NaturalData(TypedDict):
    roll: Span | None
    doubles: bool
    reads_as: Span | None
    text: str
    then: list[EffectData]


class ModifierData(TypedDict):
    amount: int | str
    reason: str
    when: ConditionData | None
    per: str | None
    asked: bool
    group: str | None
    id: str


class TableData(TypedDict):
    id: str
    title: str
    text: str
    dice: str | None
    columns: list[str]
    rows: list[RowData]
    modifiers: list[ModifierData]
    under: int | str | None
    naturals: list[NaturalData]
    column_by: Literal["ratio", "difference", "signed ratio"] | None
    attack: int | str | None
    defence: int | str | None
    then: list[EffectData]
    rounding: Literal["down", "up", "nearest"]
    shifts: list[ModifierData]
    below: str | None
    above: str | None
    actor: str | None
    target: str | None
    per_stand: list[Literal["actor", "target"]]
    column: str | None
    once: bool
    any_side: bool
    meanings: dict[str, str]
    steps: list[str]
    when: ConditionData | None
    audience: Audience
    on_request: bool


class CupKindData(TypedDict):
    id: str
    name: str
    count: int | str
    units: str | None
    named: bool
    then: list[EffectData]
    last: bool
    values: dict[str, Any]


class CupData(TypedDict):
    id: str
    label: str
    text: str
    kinds: list[CupKindData]
    steps: list[str]
    draws: int | str  # A number, a formula or "all".
    replace: bool
    refill: Literal["never", "each turn", "when empty"]
    when: ConditionData | None
    audience: Audience
    on_request: bool
    values: list[ValueData]
    placeholder: bool


class OwedRollData(TypedDict):
    sides: int
    succeeds: Span
    success: str
    failure: str
    only_if: str


class UntilData(OwedRollData):
    each_unit: str | None
    each_stand: str | None


class EventData(TypedDict):
    id: str
    label: str
    text: str
    step: str
    when: ConditionData | None
    every: int
    once: bool
    table: str | None
    column: str | None
    until: UntilData | None
    then: list[EffectData]
    automatic: bool
    audience: Audience


class RecurringRollData(OwedRollData):
    id: str
    step: str


class VariantData(TypedDict):
    id: str
    label: str
    stands: list[StandsData]


class LeverData(TypedDict):
    id: str
    side: str
    label: str
    text: str
    most: int
    then: list[EffectData]
    variants: list[VariantData]


# Groups and assets. A number that is text is a formula, and so is a choice of units.


class GroupsData(TypedDict):
    id: str
    label: str
    text: str
    who: str | None
    steps: list[str]
    when: ConditionData | None
    combine: bool
    joins: str | None
    most: int | str | None
    split_from: int | str | None
    split_evenly: bool
    needs_commander: bool
    losses: Literal["shared", "stay"]


class CommandData(TypedDict):
    mark: str
    who_may_take: str | None
    only_if_leaderless: bool


class CasualtyBandData(TypedDict):
    id: str | None
    percent: int | str
    modifier: int | str | None
    label: str
    text: str
    who: str | None


class CasualtiesData(TypedDict):
    bands: list[CasualtyBandData]
    text: str
    over: bool
    roll: str
    no_losses: int | str
    no_losses_for: str | None
    steps: list[str]
    no_roll: str | None
    no_roll_text: str


class AssetData(TypedDict):
    id: str
    label: str
    text: str
    side: str | None
    each: str | None
    per: Literal["stand", "element"]
    uses: int | str | None
    noun: str
    refill: Literal["never", "each turn"]
    steps: list[str]
    when: ConditionData | None
    button: str
    on_request: bool
    lasts: int | str | None
    until: str | None
    strikes_in: str | None
    reminder: str
    remind_in: list[str]
    end_button: str | None
    at_end: list[EffectData]
    then: list[EffectData]
    audience: Audience
    action: str
    end_action: str


# Drops


class ScatterData(TypedDict):
    distance: int | str
    unit: Literal["inches", "cm", "hexes", "squares"]
    direction: Literal["rolled", "downwind"]
    directions: str | list[str] | None
    downwind: int | str
    upwind: int | str


class IntactData(TypedDict):
    count: int
    default: list[str]
    where: str


class GroundData(TypedDict):
    id: str
    label: str
    who: str | None
    kills: str | None
    status: str | None
    text: str


class DropData(TypedDict):
    id: str
    label: str
    side: str
    step: str | None
    when: ConditionData | None
    elements: list[str]
    trait: str | None
    cup: str | None
    draws: int | str | None
    sticks: int | str | None
    stick_size: int | str | None
    intact: IntactData | None
    attached: str | None
    table: str | None
    points: int | list[str] | None
    scatter: ScatterData | None
    grounds: list[GroundData]
    groups: Literal["by point", "by stick", "none"]
    killed_are_losses: bool
    text: str
    notes: list[str]


# The wind and the weather


class DriftingData(TypedDict):
    """The keys that the wind and the weather share."""

    levels: list[str]
    least: int
    most: int
    start: int | str | None
    start_table: str | None
    start_step: str | None
    tables: list[str]
    step: str | None
    when: ConditionData | None
    every: int
    for_next_turn: bool | None


class WeatherData(DriftingData):
    id: str
    label: str
    audience: Audience


class WindData(DriftingData):
    directions: str | list[str]
    named: Literal["toward", "from"]
    direction: str | None
    turned: bool | str  # A text is the id of an option.
    headings: list[str]


# Victory


class PointsData(TypedDict):
    side: str
    points: float
    reason: str
    when: ConditionData | None


class ScoreLineData(TypedDict):
    id: str
    side: str
    points: float | str | dict[str, float]  # A text is a formula.
    reason: str
    when: ConditionData | None
    per: str | None
    each: str | None
    group: str | None
    counted: Literal["at the end", "once", "each turn", "when earned"]


class AnswerData(TypedDict):
    id: str
    label: str
    points: list[PointsData]


class QuestionData(TypedDict):
    id: str
    label: str
    text: str
    answers: list[AnswerData]


class LossCostData(TypedDict):
    mark: str
    points: float
    reason: str


class BandData(TypedDict):
    least: int | None
    winner: str | None
    text: str
    aftermath: str | None


class MarginData(TypedDict):
    least: int
    text: str


class ScoreData(TypedDict):
    lines: list[ScoreLineData]
    questions: list[QuestionData]
    losses: list[LossCostData]
    margins: list[MarginData]
    bands: list[BandData]


class EndingData(TypedDict):
    text: str
    winner: str | None
    when: ConditionData | None
    sudden: bool
    by_points: bool


class HoldingData(TypedDict):
    id: str
    label: str
    group: str
    holder: str | None
    points: float


class TallyData(TypedDict):
    id: str
    label: str
    group: str
    side: str
    points: float
    start: int
    most: int
    carries: bool


class LedgerData(TypedDict):
    step: str
    holdings: list[HoldingData]
    tallies: list[TallyData]
    bands: list[BandData]


Drawing = Literal[
    "flags", "swords", "tank", "parachutes", "aircraft", "boat", "ship", "portal", "cards", "dice"
]


class ScenarioData(TypedDict):
    """The whole of a scenario's data. The schema's class for it is `ScenarioFile`."""

    id: str
    title: str
    summary: str
    credit: str
    drawing: Drawing | None
    extends: str | None
    rulebook: str | None
    turns: int | None
    turn_names: list[str]
    marked_turns: list[MarkedTurnsData]
    sides: list[SideData]
    seats: list[SeatData]
    briefings: list[BriefingData]
    setup: list[StepData]
    phases: list[StepData]
    verdict: StepData
    reminders: list[ReminderData]
    options: list[OptionData]
    flags: list[FlagData]
    counters: list[CounterData]
    secrets: list[SecretData]
    dice: list[OwnDieData]
    tables: list[TableData]
    cups: list[CupData]
    events: list[EventData]
    wind: WindData | None
    weather: list[WeatherData]
    roster: RosterData | None
    reinforcements: list[ArrivalData]
    arrivals: list[ArrivalData]
    drops: list[DropData]
    groups: list[GroupsData]
    command: CommandData | None
    casualties: CasualtiesData | None
    assets: list[AssetData]
    levers: list[LeverData]
    score: ScoreData | None
    ledger: LedgerData | None
    endings: list[EndingData]
    reference: list[SectionData]
    rulings: list[RulingData]
    pages: list[PageData]
    top_panels: list[str]
    reference_panels: list[str]
    quick_start: str | None
    order: int
    rules: list[str]
    recurring: list[RecurringRollData]
    own: dict[str, Any]  # The figures of a scenario's Python rules, in any shape.
