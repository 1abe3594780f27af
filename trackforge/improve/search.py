"""The search: diagnose, screen by successive halving, and confirm on fresh races."""

from collections.abc import Sequence
from typing import NamedTuple

from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress, subprogress
from trackforge.improve import summary
from trackforge.improve.combining import Combination, combine
from trackforge.improve.concerns import WarningKey
from trackforge.improve.design import Design
from trackforge.improve.edit import Edit
from trackforge.improve.figures import proven_change, standing_text
from trackforge.improve.games import design_of
from trackforge.improve.guards import edited, require_searchable
from trackforge.improve.judge import Judge
from trackforge.improve.options import Aim, ImproveOptions, Scope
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
        self._combined_share = 0.93
        """The progress so far, once edits are being raced together."""

    def run(self) -> Improvements:
        diagnosis = diagnose(self._first, self._judge, self._options)
        candidates = candidates_for(diagnosis, self._judge, self._width, self._stage(0.08, 0.1))
        return self.conclude(self._screen(candidates), len(candidates))

    def conclude(self, finalists: Sequence[Candidate], tried: int) -> Improvements:
        before, proven = self._confirm(finalists)
        suggestions = tuple(self._suggestion(before, entry) for entry in proven)
        best, recommended, together, why_apart = before, None, None, ""
        if proven:
            best = proven[0].trial
            recommended = self._recommendation(before, best, suggestions[:1])
        if proven[1:]:
            edits = [entry.candidate.edit for entry in proven]
            found = combine(edits, before, best, self._judge, self._race_again, _FALSE_ALARMS)
            if isinstance(found, Combination):
                used = tuple(suggestions[at] for at in found.indices)
                together = self._recommendation(before, found.trial, used)
                if found.is_recommended:
                    best, recommended = found.trial, together
            else:
                why_apart = found
        self._progress(1, 1)
        warnings = tuple(v for v in verdicts(before.report) if v.tone is Tone.WARNING)
        cured = {key for each in (*suggestions, together) if each for key in each.cures}
        uncured = sum(WarningKey(v.code, v.corner) not in cured for v in warnings)
        text, wider = self._summary(tried, len(suggestions), uncured, best)
        return Improvements(
            track=self._design.track,
            options=self._options,
            suggestions=suggestions,
            recommended=recommended,
            together=together,
            why_apart=why_apart,
            warnings=warnings,
            summary=text,
            wider_scope=wider,
            candidates=tried,
            races=before.report.races,
        )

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

    def _race_again(self, design: Design) -> Trial:
        """Run on one more design the races that confirmed the others."""
        start = self._combined_share
        self._combined_share = (start + 1) / 2
        progress = self._stage(start, self._combined_share)
        return self._racer.race([design], self._fresh_blocks, progress)[0]

    def _suggestion(self, before: Trial, entry: _Entry) -> Suggestion:
        change = proven_change(before, entry.trial, self._judge, self._options)
        edit = entry.candidate.edit
        return Suggestion(
            **vars(change), text=edit.describe(self._design), edit=edit, original=self._design
        )

    def _recommendation(
        self, before: Trial, after: Trial, suggestions: tuple[Suggestion, ...]
    ) -> Recommendation:
        change = proven_change(before, after, self._judge, self._options)
        return Recommendation(**vars(change), suggestions=suggestions)

    def _summary(
        self, tried: int, suggested: int, uncured: int, best: Trial
    ) -> tuple[str, Scope | None]:
        """Sum the search up, and return with that the scope to offer next."""
        options, judge = self._options, self._judge
        if summary.is_long_enough(self._first.report, options):
            return _("The race already takes about that long."), None
        uncured *= options.aim is Aim.BETTER
        sentences, wider = [summary.outcome_text(tried, suggested)], None
        if not suggested and options.aim is not Aim.EVENING:
            sentences.append(standing_text(best, judge, options.aim))
        if uncured or not suggested or summary.shortfall_text(best.report, options):
            wider, boxed = summary.wider_than(options.scope), bool(self._design.track.boxes)
            sentences += summary.next_steps(
                best.report, options, uncured, judge.rule_verdicts, boxed=boxed
            )
        return " ".join(filter(None, sentences)), wider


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
