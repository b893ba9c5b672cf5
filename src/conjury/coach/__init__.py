"""Hints, reviews and lessons for any game. docs/coach.md gives the method."""

from conjury.coach.hinting import Hint, hints
from conjury.coach.lesson import Lesson, LessonRun, Stage
from conjury.coach.lesson_files import find_lesson, lessons
from conjury.coach.move_words import percent
from conjury.coach.review_result import REVIEW_VERSION, Account, Mistake, Point, RatedMove, Review
from conjury.coach.reviewing import ReviewPlan, review

__all__ = [
    "REVIEW_VERSION",
    "Account",
    "Hint",
    "Lesson",
    "LessonRun",
    "Mistake",
    "Point",
    "RatedMove",
    "Review",
    "ReviewPlan",
    "Stage",
    "find_lesson",
    "hints",
    "lessons",
    "percent",
    "review",
]
