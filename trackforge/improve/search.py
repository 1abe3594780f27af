"""The search: diagnose, screen by successive halving, and confirm on fresh races."""

from collections.abc import Sequence
from typing import NamedTuple

from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress, subprogress
from trackforge.improve import summary
from trackforge.improve.concerns import WarningKey
from trackforge.improve.design import Design
from trackforge.improve.edit import Edit
from trackforge.improve.figures import proven_change
from trackforge.improve.games import design_of
from trackforge.improve.guards import edited, keeps_challenge, require_searchable
from trackforge.improve.judge import Judge
from trackforge.improve.options import Aim, ImproveOptions
from trackforge.improve.proposing import Candidate, candidates_for, diagnose
from trackforge.improve.racing import BLOCKS, Racer, Trial, blocks_of, measured
from trackforge.improve.results import Improvements, Recommendation, Suggestion
from trackforge.playtest.batch import MAX_RACES
from trackforge.playtest.calibration import norms_for
from trackforge.playtest.judging.verdict import Tone
from trackforge.playtest.metrics import Metric
from trackforge.playtest.verdicts import verdicts
from trackforge.track.checks import require_valid
from trackforge.track.games import analyse
from trackforge.track.model import Track

MAX_SUGGESTIONS = 3

_SCREENING, _CONFIRMING, _SECOND_LOOK = (n * MAX_RACES for n in (1, 2, 3))
"""Each stage numbers its races from here, so it shares none with another or with a playtest."""
_STAGE_DISTANCE = 800_000
"""All cars together drive so far in one round of screening, over all its candidates."""
_STAGE_RACES = 30, 320
_CANDIDATES = 10, 12
_MIN_FIRST_RACES = 20
"""There are no more candidates than can each have so many races, within the range above."""
_ROUNDS = 3
_DIAGNOSIS_SHARE, _CONFIRMATION_SHARE = 0.7, 0.9
_EVENING_EFFORT = 0.3
"""Luck hardly sways a race's minutes, so fewer races prove them."""
_FALSE_ALARMS = 0.05
"""A search suggests a useless edit with about this chance at most, over all that it confirms."""
_SECOND_LOOK_SHARE = 0.3


class _Entry(NamedTuple):
    candidate: Candidate
    trial: Trial


def improve(
    track: Track,
    options: ImproveOptions = ImproveOptions(),  # noqa: B008 - frozen
    processes: int | None = None,
    progress: Progress = ignore_progress,
) -> Improvements:
    """Find the few edits that clearly serve the aim. The number of processes does not affect them.

    Raise `RuleError` if the track is not legal, and `InputError` if its race is past a limit.
    """
    require_valid(analyse(track))
    design = design_of(track, options.cars)
    require_searchable(design)
    return _Search(design, options, Racer(options.seed, processes), progress).run()


def reconfirm(
    track: Track,
    edits: Sequence[Edit],
    options: ImproveOptions,
    processes: int | None = None,
    progress: Progress = ignore_progress,
) -> Improvements:
    """Race suggested edits again on a track changed since, and keep those that still help."""
    design = design_of(track, options.cars)
    candidates = [Candidate(edit, new) for edit in edits if (new := edited(design, edit))]
    search = _Search(design, options, Racer(options.seed, processes), progress)
    return search.conclude(candidates, len(candidates))


class _Search:
    """One search, from the first playtest to the result."""

    def __init__(
        self, design: Design, options: ImproveOptions, racer: Racer, progress: Progress
    ) -> None:
        self._design, self._options, self._racer, self._progress = design, options, racer, progress
        self._races = _stage_races(design, options)
        least, most = _CANDIDATES
        self._width = min(max(self._races // _MIN_FIRST_RACES, least), most)
        # Each round has half the candidates of the one before, and so twice the races for each.
        first = max(self._races // self._width, 2)
        edges = [_SCREENING + first * (2**n - 1) for n in range(_ROUNDS + 1)]
        edges.append(max(_SCREENING + round(_DIAGNOSIS_SHARE * self._races), edges[-1] + 1))
        self._rounds = list(map(range, edges, edges[1:]))
        (self._first,) = racer.race([design], self._rounds, self._stage(0, 0.08))
        self._judge = Judge(self._first, options)
        self._fresh_blocks: list[range] = []

    def run(self) -> Improvements:
        diagnosis = diagnose(self._first, self._judge, self._options)
        candidates = candidates_for(diagnosis, self._judge, self._width, self._stage(0.08, 0.1))
        return self.conclude(self._screen(candidates), len(candidates))

    def conclude(self, finalists: Sequence[Candidate], tried: int) -> Improvements:
        before, proven = self._confirm(finalists)
        suggestions = tuple(self._suggestion(before, entry) for entry in proven)
        recommended, best = None, before
        if proven:
            best, used = self._together(before, proven)
            change = proven_change(before, best, self._judge, self._options.aim)
            recommended = Recommendation(
                **vars(change), suggestions=tuple(suggestions[at] for at in used)
            )
        self._progress(1, 1)
        return self._result(tried, before, best, suggestions, recommended)

    def _stage(self, start: float, end: float) -> Progress:
        return subprogress(self._progress, start, end)

    def _screen(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Return the best edit on each of a few subjects, by the races that all of them share."""
        seed, judge = self._options.seed, self._judge
        entries = [_Entry(each, Trial(each.design, seed, ())) for each in candidates]
        for stage in range(_ROUNDS):
            progress = self._stage(0.1 + 0.15 * stage, 0.25 + 0.15 * stage)
            designs = [entry.candidate.design for entry in entries]
            more = self._racer.race(designs, self._rounds[stage : stage + 1], progress)
            before = Trial(self._design, seed, self._first.tallies[: stage + 1])
            gains = {
                _Entry(candidate, trial): judge.gain(before, trial) - candidate.edit.reluctance
                for (candidate, earlier), extra in zip(entries, more, strict=True)
                for trial in [earlier.joined(extra)]
                # The first round's races are too few to tell harm from luck.
                if not (stage and judge.does_harm(before, trial))
            }
            ranked = sorted(gains, key=lambda entry: -gains[entry])
            leaders = _best_of_each_subject(ranked)[:MAX_SUGGESTIONS]
            others = [entry for entry in ranked if entry not in leaders]
            entries = (leaders + others)[: max(self._width >> (stage + 1), MAX_SUGGESTIONS)]
        return [entry.candidate for entry in leaders if gains[entry] > 0]

    def _confirm(self, finalists: Sequence[Candidate]) -> tuple[Trial, list[_Entry]]:
        """Race the finalists afresh, and return the original's trial and those that are proven.

        If the best looks like a gain but is not proven, it gets a second look: as many races again.
        """
        if not finalists:
            return self._first, []
        judge, chance = self._judge, _FALSE_ALARMS / len(finalists)
        first_look, second_look = (1 - _SECOND_LOOK_SHARE) * chance, _SECOND_LOOK_SHARE * chance
        before, *trials = self._race_afresh(finalists, _CONFIRMING, self._stage(0.55, 0.85))
        entries = sorted(map(_Entry, finalists, trials), key=lambda e: -judge.gain(before, e.trial))
        proven = [e for e in entries if judge.clearly_helps(before, e.trial, first_look)]
        best = entries[0]
        gain = measured(judge.gain, before, best.trial)
        if best in proven or gain.value <= gain.error or judge.does_harm(before, best.trial):
            return before, proven
        # The others race again too, so that all suggestions are measured against one playtest.
        again, chances = [best, *proven], [second_look, *(first_look for _entry in proven)]
        progress = self._stage(0.85, 0.93)
        extra, *more = self._race_afresh([e.candidate for e in again], _SECOND_LOOK, progress)
        before = before.joined(extra)
        proven = [
            _Entry(candidate, trial)
            for (candidate, earlier), later, allowed in zip(again, more, chances, strict=True)
            if judge.clearly_helps(before, trial := earlier.joined(later), allowed)
        ]
        return before, sorted(proven, key=lambda entry: -judge.gain(before, entry.trial))

    def _race_afresh(
        self, candidates: Sequence[Candidate], first: int, progress: Progress
    ) -> list[Trial]:
        """Return the trials of the original and of each candidate, on races from this number."""
        blocks = blocks_of(first, max(round(_CONFIRMATION_SHARE * self._races), BLOCKS))
        self._fresh_blocks += blocks
        designs = [self._design, *(each.design for each in candidates)]
        return self._racer.race(designs, blocks, progress)

    def _together(self, before: Trial, proven: Sequence[_Entry]) -> tuple[Trial, list[int]]:
        """Race as many proven edits as fit together, and keep them if they beat the best alone."""
        judge, alone = self._judge, proven[0].trial
        design, used = alone.design, [0]
        for at, entry in enumerate(proven[1:], 1):
            new = edited(design, entry.candidate.edit)
            if new and judge.allows(new) and keeps_challenge(self._design, new):
                design, used = new, [*used, at]
        if len(used) > 1:
            (trial,) = self._racer.race([design], self._fresh_blocks, self._stage(0.93, 1))
            is_better = judge.gain(before, trial) > judge.gain(before, alone)
            if is_better and judge.clearly_helps(before, trial, _FALSE_ALARMS):
                return trial, used
        return alone, [0]

    def _suggestion(self, before: Trial, entry: _Entry) -> Suggestion:
        change = proven_change(before, entry.trial, self._judge, self._options.aim)
        edit = entry.candidate.edit
        return Suggestion(
            **vars(change), text=edit.describe(self._design), edit=edit, original=self._design
        )

    def _result(
        self,
        candidates: int,
        before: Trial,
        best: Trial,
        suggestions: tuple[Suggestion, ...],
        recommended: Recommendation | None,
    ) -> Improvements:
        options, track = self._options, self._design.track
        warnings = tuple(v for v in verdicts(before.report) if v.tone is Tone.WARNING)
        changes = (*suggestions, recommended) if recommended else ()
        cured = {key for change in changes for key in change.cures}
        uncured = sum(WarningKey(v.code, v.corner) not in cured for v in warnings)
        uncured *= options.aim is Aim.BETTER
        sentences, wider = [summary.outcome_text(candidates, len(suggestions))], None
        if summary.is_long_enough(self._first.report, options):
            sentences = [_("The race already takes about that long.")]
        elif uncured or not suggestions or summary.misses_minutes(best.report, options):
            blamed, wider = self._judge.rule_verdicts, summary.wider_than(options.scope)
            sentences += summary.next_steps(
                best.report, options, uncured, blamed, boxed=bool(track.boxes)
            )
        return Improvements(
            track=track,
            options=options,
            suggestions=suggestions,
            recommended=recommended,
            warnings=warnings,
            summary=" ".join(sentences),
            wider_scope=wider,
            candidates=candidates,
            races=before.report.races,
        )


def _stage_races(design: Design, options: ImproveOptions) -> int:
    """Return the races of one round of screening, which take about as long on any circuit."""
    races = _STAGE_DISTANCE / (design.cars * design.distance)
    if options.minutes:
        typical = norms_for(design.setup)[Metric.MINUTES].typical
        races *= _EVENING_EFFORT * min(typical / options.minutes, 1)
    least, most = _STAGE_RACES
    return max(round(options.effort * min(races, most)), least)


def _best_of_each_subject(ranked: Sequence[_Entry]) -> list[_Entry]:
    best: dict[object, _Entry] = {}
    for entry in ranked:
        best.setdefault(entry.candidate.edit.subject, entry)
    return list(best.values())
