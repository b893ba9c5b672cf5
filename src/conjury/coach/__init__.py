"""Hints, reviews and lessons for any game. docs/coach.md gives the method and its figures."""

from conjury.coach.findings import REVIEW_VERSION, Account, Choice, Mistake, Point, Review
from conjury.coach.hinting import Hint, hints
from conjury.coach.lesson import Lesson, LessonRun, Stage
from conjury.coach.lesson_files import find_lesson, lessons
from conjury.coach.reviewing import ReviewPlan, review
from conjury.coach.wording import percent

__all__ = [
    "REVIEW_VERSION",
    "Account",
    "Choice",
    "Hint",
    "Lesson",
    "LessonRun",
    "Mistake",
    "Point",
    "Review",
    "ReviewPlan",
    "Stage",
    "find_lesson",
    "hints",
    "lessons",
    "percent",
    "review",
]
