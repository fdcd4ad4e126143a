"""Marks the words that make a text toxic."""

from barb._core import Error
from barb._detector import Detector
from barb._result import Category, Result, Sensitivity, Span

__all__ = ["Category", "Detector", "Error", "Result", "Sensitivity", "Span"]
