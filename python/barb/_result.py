from dataclasses import asdict, dataclass, field
from html import escape
from typing import Any, Literal

Sensitivity = Literal["low", "normal", "high"]
Category = Literal["insult", "profanity", "identity_attack", "threat", "severe", "sexual"]


@dataclass(frozen=True, slots=True)
class Span:
    """A marked stretch of text: `text[start:end]`."""

    start: int
    end: int
    text: str
    score: float
    label: Category | Literal["toxic"]


@dataclass(frozen=True, slots=True)
class Result:
    """`toxic` is true exactly when there are spans. `supported` is false for a language the model lacks."""

    toxic: bool
    toxicity: float
    supported: bool
    labels: dict[Category, float]
    spans: list[Span]
    text: str = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The JSON object that every Barb interface gives."""
        return {key: value for key, value in asdict(self).items() if key != "text"}

    def _repr_html_(self) -> str:
        parts = []
        position = 0
        for span in self.spans:
            title = escape(f"{span.label} {span.score:.2f}")
            parts += [
                escape(self.text[position : span.start]),
                f'<mark title="{title}">{escape(span.text)}</mark>',
            ]
            position = span.end
        marked = "".join(parts) + escape(self.text[position:])
        note = f"toxicity {self.toxicity:.2f}" + ("" if self.supported else ", language not supported")
        # The classes keep MathJax from typesetting a text with two dollar signs.
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="white-space: pre-wrap">'
            f'<bdi>{marked}</bdi> <small style="opacity: 0.7">{note}</small></div>'
        )
